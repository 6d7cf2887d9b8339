package dev.tufa.exec.aggregate;

import com.google.common.collect.Lists;
import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.accumulator.Phase;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.registry.StatementContext;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;

/** What to group by and what to compute, over an input of the given types. */
record Grouping(List<Type> inputTypes, List<Integer> keys, List<AggregateCall> calls, Phase phase) {
    Grouping(List<Type> inputTypes, List<Integer> keys, List<AggregateCall> calls) {
        this(inputTypes, keys, calls, Phase.WHOLE);
    }

    static Grouping of(PlanNode.Aggregate node, Phase phase) {
        return new Grouping(List.copyOf(node.input().types()), node.keys(), node.calls(), phase);
    }

    Aggregates newAggregates(Workspace workspace, StatementContext statement) {
        return new Aggregates(calls, inputTypes, phase, workspace, statement);
    }

    List<Type> keyTypes() {
        return Lists.transform(keys, inputTypes::get);
    }

    /** Returns where the keys are in batches of partial states, and of results. */
    List<Integer> leadingKeys() {
        List<Integer> places = new ArrayList<>(keys.size());
        for (int place = 0; place < keys.size(); place++) {
            places.add(place);
        }
        return places;
    }

    Schema resultSchema() {
        return keysAnd(
                phase == Phase.PARTIAL
                        ? newAggregates(Workspace.NONE, Bindings.NONE).stateTypes()
                        : Lists.transform(calls, AggregateCall::type));
    }

    Schema keysAnd(List<Type> others) {
        List<Type> types = new ArrayList<>(keyTypes());
        types.addAll(others);
        return Schema.unnamed(types);
    }
}
