package dev.tufa.planner.session;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Carets;
import dev.tufa.planner.parse.ParsedStatement;
import dev.tufa.planner.type.Types;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.calcite.rel.type.RelDataType;

/** Finds a statement's plan in the cache or makes it, and describes a statement without running it. */
final class Preparation {
    private final String sql;
    private final Execution execution;
    private final PlanCache plans;

    Preparation(String sql, Execution execution) {
        this.sql = sql;
        this.execution = execution;
        this.plans = execution.session().database().plans();
    }

    Command command(List<RelDataType> parameterTypes) {
        // The cache keeps the plan that is usually right, not the slower one that stands in for it.
        boolean usual = !execution.has(Attempts.Remedy.LATE_SUBQUERIES);
        PlanCache.Key key = key(parameterTypes);
        Command cached = usual ? plans.find(key, execution) : null;
        if (cached != null) {
            return cached;
        }
        return plan(depth -> {
            Planner planner = new Planner(execution, parse(depth), parameterTypes, depth);
            Command planned = planner.plan();
            Command command = planner.mayFailNeedlessly() ? new Command.WithEarlySubqueries(planned) : planned;
            if (usual && planner.isWorthKeeping() && execution.textFiles().allowKeeping()) {
                plans.put(key, command, planner.sources());
            }
            return command;
        });
    }

    /** Unless {@code readsFiles} is set, leaves the columns unknown where finding them means reading a whole file. */
    Description describe(boolean readsFiles) {
        Command cached = plans.find(key(List.of()), execution);
        Description found = cached != null ? new Description(0, cached.schema() != null, cached.schema()) : describe();
        if (!readsFiles && execution.textFiles().guesses().arePending()) {
            return new Description(found.parameterCount(), found.returnsRows(), null);
        }
        execution.confirmTypes();
        return found;
    }

    private Description describe() {
        ParsedStatement parsed = plan(this::parse);
        int count = parsed.parameterCount();
        if (!parsed.statement().returnsRows()) {
            return new Description(count, false, null);
        }
        try {
            return new Description(count, true, command(untyped(count)).schema());
        } catch (TufaException e) {
            boolean typeError = e.state() == SqlState.UNDEFINED_FUNCTION
                    || e.state() == SqlState.DATATYPE_MISMATCH
                    || e.state() == SqlState.WINDOWING_ERROR;
            if (count > 0 && typeError) {
                return new Description(count, true, null);
            }
            throw e;
        }
    }

    /** Describes a statement as it would run with values of these types. */
    Description describe(List<RelDataType> parameterTypes) {
        Schema columns = command(parameterTypes).schema();
        execution.confirmTypes();
        return new Description(parameterTypes.size(), columns != null, columns);
    }

    /** Returns the types that parameters bound to text would take, or none if the statement cannot be planned so. */
    List<Type> parameterTypes() {
        try {
            return plan(depth -> {
                ParsedStatement parsed = parse(depth);
                Planner planner = new Planner(execution, parsed, untyped(parsed.parameterCount()), depth);
                planner.plan();
                return planner.parameterTypes();
            });
        } catch (TufaException e) {
            execution.cancellation().check();
            return List.of();
        }
    }

    /** Like a string literal, a parameter that is bound to text takes the type of what it meets. */
    private static List<RelDataType> untyped(int count) {
        return Collections.nCopies(count, Types.toCalcite(Type.VARCHAR));
    }

    private PlanCache.Key key(List<RelDataType> parameterTypes) {
        return new PlanCache.Key(
                sql,
                parameterTypes,
                execution.searchPath(),
                execution.functions().version(),
                execution.settings().given(Setting.INTERNAL_DISABLED_REWRITES));
    }

    private ParsedStatement parse(int depth) {
        return ParsedStatement.parse(sql, depth, execution.functions());
    }

    private <T> T plan(IntFunction<T> work) {
        try {
            return Checkpoint.within(execution.cancellation(), () -> Stacks.plan(sql, work));
        } catch (TufaException e) {
            throw Carets.point(e, sql);
        }
    }
}
