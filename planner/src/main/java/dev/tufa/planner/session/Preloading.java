package dev.tufa.planner.session;

import dev.tufa.exec.query.Query;
import dev.tufa.exec.registry.Registry;
import dev.tufa.planner.optimize.Optimizer;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexSimplify;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Work for a thread that would otherwise wait for the {@link WarmUp}: loading and verifying the large classes that
 * planning needs next. It initialises none of Calcite's, so it cannot meet their cycles.
 */
final class Preloading {
    private Preloading() {}

    static void runUntil(BooleanSupplier ready) {
        List<Class<?>> inOrderOfUse = List.of(
                SqlValidatorImpl.class,
                RexBuilder.class,
                SqlToRelConverter.class,
                HepPlanner.class,
                RelBuilder.class,
                StandardConvertletTable.class,
                DefaultRelMetadataProvider.class,
                RelMetadataQuery.class,
                RelOptUtil.class,
                RexUtil.class,
                RexSimplify.class,
                Optimizer.class,
                Query.class);
        for (Class<?> type : inOrderOfUse) {
            if (ready.getAsBoolean()) {
                return;
            }
            // Reflection links a class, and verifying it loads many of those that it names.
            type.getConstructors();
        }
        Registry.names();
    }
}
