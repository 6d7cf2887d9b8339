package dev.tufa.spark.stage;

import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A plan that can still grow upwards, and where it runs.
 *
 * @param tasks how many tasks run it, each on its own rows. With none it runs in the driver
 * @param hashedOn the columns whose hash chose each row's task, or none if that is not known
 * @param sources what the scans read, but for the tables that the driver binds itself
 */
public record Fragment(PlanNode plan, int tasks, List<Integer> hashedOn, Map<TableRef, Source> sources) {
    static Fragment inDriver(PlanNode leaf) {
        return new Fragment(leaf, 0, List.of(), Map.of());
    }

    static Fragment empty(List<Type> types) {
        return inDriver(new PlanNode.Values(types, List.of()));
    }

    static Fragment scanning(String name, Schema schema, Source source, int tasks) {
        TableRef table = new TableRef.Supplied(name, schema);
        return new Fragment(
                new PlanNode.Scan(table, Nodes.range(schema.size())), tasks, List.of(), Map.of(table, source));
    }

    /** Returns an operator over other inputs than its own. It runs in tasks if one of them does. */
    static Fragment over(PlanNode node, List<Fragment> inputs) {
        Map<TableRef, Source> sources = new HashMap<>();
        inputs.forEach(input -> sources.putAll(input.sources()));
        return new Fragment(
                Nodes.withInputs(node, inputs.stream().map(Fragment::plan).toList()),
                inputs.stream().mapToInt(Fragment::tasks).max().orElse(0),
                List.of(),
                sources);
    }

    public boolean isInDriver() {
        return tasks == 0;
    }

    /** Returns an operator of one input over this fragment. */
    Fragment then(PlanNode node) {
        return over(node, List.of(this))
                .withHashedOn(hashedOn.stream()
                        .map(column -> Nodes.outputOf(node, column))
                        .toList());
    }

    /** Of a fragment that only scans, returns some columns. */
    Fragment select(List<Integer> columns) {
        return new Fragment(new PlanNode.Scan(((PlanNode.Scan) plan).table(), columns), tasks, List.of(), sources);
    }

    /** A column of -1 is lost, and with it the knowledge of the others. */
    Fragment withHashedOn(List<Integer> columns) {
        return new Fragment(plan, tasks, columns.contains(-1) ? List.of() : columns, sources);
    }

    /** Whether rows that are equal in these columns are in the same task. */
    boolean groups(List<Integer> keys) {
        return tasks <= 1 || (!hashedOn.isEmpty() && keys.containsAll(hashedOn));
    }
}
