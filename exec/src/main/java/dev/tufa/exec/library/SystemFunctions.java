package dev.tufa.exec.library;

import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.VARCHAR;

import dev.tufa.exec.registry.Arguments;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.type.Type;

/** Functions on values of any type, and on the database itself. */
public final class SystemFunctions implements FunctionSet {
    @Override
    public void declare(Declarations functions) {
        functions
                .named("num_nulls")
                .generic("ANY, ...", Arguments.anyTypes(INTEGER))
                .acceptsNulls()
                .neverFails()
                .words(SystemFunctions::nullCount);
        functions
                .named("num_nonnulls")
                .generic("ANY, ...", Arguments.anyTypes(INTEGER))
                .acceptsNulls()
                .neverFails()
                .words(row -> row.count() - nullCount(row));
        functions
                .named("current_schema")
                .types(VARCHAR)
                .readsStatement()
                .neverFails()
                .values(row -> row.call().statement().schema());
        functions
                .named("statement_timestamp")
                .types(Type.TIMESTAMP_TZ)
                .readsStatement()
                .neverFails()
                .values(row -> row.call().statement().statementStart());
        // The second argument is a NULL of the type to convert to.
        functions
                .named("try_cast")
                .readsStatement()
                .generic(
                        "ANY, ANY",
                        arguments -> arguments.size() == 2
                                ? Arguments.anyTypes(arguments.get(1).type()).resolve(arguments)
                                : null)
                .acceptsNulls()
                .neverFails()
                .kernel(TryCast::new);
    }

    private static long nullCount(Row row) {
        int count = 0;
        for (int i = 0; i < row.count(); i++) {
            count += row.isNull(i) ? 1 : 0;
        }
        return count;
    }
}
