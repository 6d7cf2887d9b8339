package dev.tufa.planner.session;

import com.google.common.base.Suppliers;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.TableRef;
import java.util.HashSet;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Cluster} service, and tells which plans are for it. */
final class Clusters {
    private static final Supplier<Cluster> SERVICE = Suppliers.memoize(Clusters::load);

    private Clusters() {}

    /** Returns the service, or throws an error that says what to add. */
    static Cluster service() {
        return SERVICE.get();
    }

    private static Cluster load() {
        try {
            return ServiceLoader.load(Cluster.class, Cluster.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> missing("tufa-spark.jar (dev.tufa:tufa-spark) and the jars of Spark 4", null));
        } catch (ServiceConfigurationError | NoClassDefFoundError e) {
            throw missing("the jars of Spark 4 (org.apache.spark:spark-core_2.13)", e);
        }
    }

    private static TufaException missing(String jars, @Nullable Throwable cause) {
        return new TufaException(
                SqlState.FEATURE_NOT_SUPPORTED,
                "the setting cluster needs Apache Spark; add " + jars + " to the class path",
                cause);
    }

    static boolean readsFiles(PlanNode root) {
        return readsFiles(root, new HashSet<>());
    }

    private static boolean readsFiles(PlanNode node, Set<Integer> seenSubplans) {
        if (node instanceof PlanNode.Scan scan) {
            return scan.table() instanceof TableRef.File;
        }
        return (!(node instanceof PlanNode.Shared subplan) || seenSubplans.add(subplan.id()))
                && node.inputs().stream().anyMatch(input -> readsFiles(input, seenSubplans));
    }
}
