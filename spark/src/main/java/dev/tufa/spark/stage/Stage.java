package dev.tufa.spark.stage;

import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.query.Explain;
import dev.tufa.exec.type.Schema;

/** A finished fragment, and where its rows go. Stages are equal only to themselves. */
public final class Stage {
    private final int number;
    private final Fragment fragment;
    private final Exchange exchange;
    private final Schema schema;

    Stage(int number, Fragment fragment, Exchange exchange) {
        this.number = number;
        this.fragment = fragment;
        this.exchange = exchange;
        this.schema = schemaOf(fragment.plan());
    }

    /** Returns the schema of the frames that hold a plan's rows. */
    public static Schema schemaOf(PlanNode plan) {
        return new Plan(plan, Explain.columns(Nodes.range(plan.types().size()))).schema();
    }

    public int number() {
        return number;
    }

    public Fragment fragment() {
        return fragment;
    }

    public Exchange exchange() {
        return exchange;
    }

    public Schema schema() {
        return schema;
    }
}
