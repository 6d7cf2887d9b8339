package dev.tufa.spark.stage;

import dev.tufa.exec.aggregate.AggregateHalves;
import dev.tufa.exec.aggregate.Aggregation;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.planner.session.Cluster;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Cuts one plan into stages. */
public final class Cutter {
    private final Cluster.Sizes sizes;
    private final Survey survey = new Survey();
    private final Stages stages;
    private final Scans scans;
    private final IdentityHashMap<PlanNode, Fragment> byNode = new IdentityHashMap<>();
    private final Map<Integer, Fragment> bySubplan = new HashMap<>();
    private final PlanNode root;
    private int lastSubplanId;
    private boolean filesInDriver;

    /**
     * Prepares to cut a plan.
     *
     * @param slots how many tasks the cluster runs at once
     * @param scale tells the size of a kept stage, by running it or by a guess
     */
    public Cutter(PlanNode root, Cluster.Caller caller, int slots, Function<Stage, Size> scale) {
        this.root = root;
        this.sizes = caller.sizes();
        int parts = Math.max(slots, Scans.tasksFor(survey.fileBytes(root), sizes.taskBytes()));
        this.stages = new Stages(parts, sizes.smallBytes(), scale);
        this.scans = new Scans(caller, slots, stages);
    }

    /** Returns the stages so far. Each comes after those that it reads. */
    public List<Stage> stages() {
        return stages.all();
    }

    /** Returns the fragment that gives the plan's rows in the driver. */
    public Fragment forReading() {
        return stages.gather(cut(root));
    }

    /**
     * Returns a fragment in which each file's rows are in one task, unless they arise in the driver.
     *
     * @param partitionKeys the columns that choose a row's file. If there are any, the plan ends by sorting on them
     */
    public Fragment forWriting(List<Integer> partitionKeys) {
        if (!partitionKeys.isEmpty()) {
            return stages.group(cut(((PlanNode.Sort) root).input()), partitionKeys)
                    .then(root);
        }
        Fragment rows = cut(root);
        return rows.isInDriver() ? rows : stages.intoOneTask(rows);
    }

    Fragment cut(PlanNode node) {
        Fragment fragment = node instanceof PlanNode.Shared shared ? bySubplan.get(shared.id()) : byNode.get(node);
        if (fragment == null) {
            fragment = survey.readsRound(node) || Nodes.needsDriver(node) ? inDriver(node) : place(node);
            byNode.put(node, fragment);
            if (node instanceof PlanNode.Shared shared) {
                bySubplan.put(shared.id(), fragment);
            }
        }
        return fragment;
    }

    /** Cuts a node whose rows the driver will need. If its files are tiny, a job would only delay them. */
    Fragment cutForDriver(PlanNode node) {
        boolean before = filesInDriver;
        filesInDriver = survey.fileBytes(node) <= Math.min(scans.tinyBytes(), sizes.smallBytes());
        Fragment fragment = cut(node);
        filesInDriver = before;
        return fragment;
    }

    boolean mayRunInTasks(PlanNode node) {
        return sizes.dealsTables() || (!filesInDriver && survey.fileBytes(node) > 0);
    }

    /** Returns a node that stands for a fragment. */
    PlanNode standIn(Fragment fragment) {
        byNode.put(fragment.plan(), fragment);
        return fragment.plan();
    }

    /** Cuts a node's input. Under a filter, that leaves out the files and the rows which need not reach it. */
    Fragment cutInput(PlanNode node, PlanNode input) {
        if (!(node instanceof PlanNode.Filter filter)) {
            return cut(input);
        }
        Fragment rows =
                input instanceof PlanNode.Scan scan ? scans.place(scan, filter.condition(), filesInDriver) : cut(input);
        return Nodes.needsDriver(filter) && !rows.isInDriver() ? rows.then(Nodes.partForTasks(filter)) : rows;
    }

    private Fragment inDriver(PlanNode node) {
        return Fragment.over(
                node,
                node.inputs().stream()
                        .map(input -> gatherFor(node, cutInput(node, input)))
                        .toList());
    }

    /** The rounds of a recursion share one copy of what they read from tasks. */
    private Fragment gatherFor(PlanNode reader, Fragment rows) {
        Fragment gathered = stages.gather(rows);
        return survey.readsRound(reader) && !rows.isInDriver()
                ? gathered.then(new PlanNode.Shared(newSubplanId(), gathered.plan()))
                : gathered;
    }

    /** The planner's ids are not negative. */
    private int newSubplanId() {
        return --lastSubplanId;
    }

    private Fragment place(PlanNode node) {
        if (node instanceof PlanNode.Scan scan) {
            return scans.place(scan, Expr.Literal.TRUE, filesInDriver);
        } else if (node instanceof PlanNode.Sample sample) {
            return scans.sample(sample, filesInDriver);
        } else if (node instanceof PlanNode.Join join) {
            return new Joins(this, stages).place(Narrowing.of(join));
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return aggregate(aggregate);
        } else if (node instanceof PlanNode.Sort sort) {
            return new Orderings(this, stages, scans).sort(sort);
        } else if (node instanceof PlanNode.Limit limit) {
            return new Orderings(this, stages, scans).limit(limit);
        } else if (node instanceof PlanNode.Window window) {
            return stages.group(cut(window.input()), window.partitionKeys()).then(window);
        } else if (node instanceof PlanNode.Shared shared) {
            return share(cut(shared.input()));
        } else if (node instanceof PlanNode.UnionAll union) {
            return union(union);
        }
        return cutInput(node, ((PlanNode.Unary) node).input()).then(node);
    }

    /** A union has the tasks of all its inputs, so a chain of shared ones would double them at each link. */
    private Fragment share(Fragment rows) {
        Stage kept = stages.keep(rows);
        return rows.tasks() > stages.parts() && stages.isSmall(kept) ? stages.whole(kept) : stages.inPlace(kept);
    }

    private Fragment union(PlanNode.UnionAll union) {
        List<Fragment> inputs = union.inputs().stream().map(this::cut).toList();
        return inputs.stream().allMatch(Fragment::isInDriver)
                ? Fragment.over(union, inputs)
                : stages.concatenate(inputs, union.types());
    }

    private Fragment aggregate(PlanNode.Aggregate node) {
        Fragment input = cut(node.input());
        if (input.groups(node.keys())) {
            return input.then(node);
        } else if (Aggregation.needsWholeGroups(node)) {
            PlanNode.Aggregate narrow = Narrowing.of(node);
            return stages.group(cut(narrow.input()), narrow.keys()).then(narrow);
        } else if (AggregateHalves.removesDuplicates(node)) {
            return cut(AggregateHalves.plain(Narrowing.of(node), newSubplanId()));
        }
        Fragment states = stages.group(
                input.then(AggregateHalves.first(node)), Nodes.range(node.keys().size()));
        return states.then(AggregateHalves.second(node, states.plan()));
    }
}
