package dev.tufa.planner.translate;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A relational form that Calcite lacks, or gives another meaning. Calcite only carries it to the translator. */
public final class Form extends AbstractRelNode {
    /** What a form does. */
    public sealed interface Meaning {}

    /** Runs the input, an aggregate, for each set of its keys. A set may come twice. */
    public record GroupingSets(List<ImmutableBitSet> sets) implements Meaning {}

    /** Keeps the first row, in some order, of those that agree in the keys. */
    public record FirstOfEach(List<Integer> keys, RelCollation order) implements Meaning {}

    /** Keeps the rows up to the end of a limit, and those that tie with the last of them. */
    public record Leading(RelCollation order, @Nullable RexNode offset, RexNode count) implements Meaning {}

    /** Runs the first input, and then the second until it gives no more rows. */
    public record Recursion(int id, boolean distinct) implements Meaning {}

    /** The rows that a recursion gave in the round before. */
    public record WorkingRows(int id) implements Meaning {}

    private final Meaning meaning;
    private final List<RelNode> inputs;

    public Form(RelOptCluster cluster, Meaning meaning, List<RelNode> inputs, RelDataType type) {
        super(cluster, cluster.traitSet());
        this.meaning = meaning;
        this.inputs = List.copyOf(inputs);
        this.rowType = type;
    }

    /** Returns a form that has the columns of its one input. */
    public static Form over(RelNode input, Meaning meaning) {
        return new Form(input.getCluster(), meaning, List.of(input), input.getRowType());
    }

    Meaning meaning() {
        return meaning;
    }

    @Override
    public List<RelNode> getInputs() {
        return inputs;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> newInputs) {
        return new Form(getCluster(), meaning, newInputs, getRowType());
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        inputs.forEach(input -> writer.input("input", input));
        return writer.item("meaning", meaning);
    }
}
