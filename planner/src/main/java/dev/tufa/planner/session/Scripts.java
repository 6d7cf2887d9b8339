package dev.tufa.planner.session;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tufa.exec.buffer.Spool;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.planner.parse.ParsedStatement;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Runs a string of several statements, one after another. */
final class Scripts {
    private Scripts() {}

    /** Checks the syntax of all the statements. Whether they return rows is up to the last. */
    static Description describe(List<String> statements, UserFunctions defined) {
        List<Description> all = parse(statements, defined);
        return new Description(
                all.stream().mapToInt(Description::parameterCount).sum(),
                Util.last(all).returnsRows(),
                null);
    }

    /** Runs nothing if any statement has a syntax error, and stops at the first that fails. */
    static List<Result> run(
            Session session,
            List<String> statements,
            List<? extends @Nullable Object> values,
            Expected expected,
            Cancellation cancellation) {
        List<Description> parsed = parse(statements, session.extensions().functions());
        expected.check(Util.last(parsed).returnsRows());
        List<Integer> counts = Lists.transform(parsed, Description::parameterCount);
        Planner.checkParameterCount(counts.stream().mapToInt(Integer::intValue).sum(), values.size());
        List<Result> results = new ArrayList<>();
        int used = 0;
        try {
            for (int i = 0; i < statements.size(); i++) {
                Result result =
                        session.execute(statements.get(i), values.subList(used, used + counts.get(i)), cancellation);
                used += counts.get(i);
                boolean last = i == statements.size() - 1;
                results.add(!last && result instanceof Result.Rows rows ? finished(rows, session.database()) : result);
            }
            return results;
        } catch (TufaException e) {
            throw numbered(results.size(), e);
        } finally {
            if (results.size() < statements.size()) {
                Iterables.filter(results, Result.Rows.class).forEach(Result.Rows::close);
            }
        }
    }

    private static List<Description> parse(List<String> statements, UserFunctions defined) {
        List<Description> descriptions = new ArrayList<>();
        try {
            for (String sql : statements) {
                ParsedStatement parsed = Stacks.plan(sql, depth -> ParsedStatement.parse(sql, depth, defined));
                descriptions.add(new Description(
                        parsed.parameterCount(), parsed.statement().returnsRows(), null));
            }
            return descriptions;
        } catch (TufaException e) {
            throw numbered(descriptions.size(), e);
        }
    }

    private static TufaException numbered(int index, TufaException error) {
        return new TufaException(
                error.state(), "statement " + (index + 1) + ": " + error.getMessage(), error.getCause());
    }

    /** Reads a query to its end, so that its error stops the statements after it. */
    static Result.Rows finished(Result.Rows rows, Database database) {
        Spool kept = database.spool("a result that must be complete before it is read", rows.schema());
        boolean complete = false;
        try (rows) {
            for (MaterializedBatch next = rows.next(); next != null; next = rows.next()) {
                try (MaterializedBatch batch = next) {
                    kept.accept(batch);
                }
            }
            kept.finish();
            complete = true;
            return new Result.Rows(rows.schema(), kept.intoReader());
        } finally {
            if (!complete) {
                kept.close();
            }
        }
    }
}
