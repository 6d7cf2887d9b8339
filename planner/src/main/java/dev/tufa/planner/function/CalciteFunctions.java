package dev.tufa.planner.function;

import static dev.tufa.exec.type.Type.VARCHAR;

import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import org.apache.calcite.runtime.SqlFunctions;

/**
 * Functions that run Calcite's own code. Most of its others count UTF-16 units or milliseconds, and so disagree with
 * PostgreSQL.
 */
public final class CalciteFunctions implements FunctionSet {
    @Override
    public void declare(Declarations functions) {
        functions.named("sha1").types(VARCHAR, VARCHAR).neverFails().values(row -> SqlFunctions.sha1(row.text(0)));
        functions.named("sha256").types(VARCHAR, VARCHAR).neverFails().values(row -> SqlFunctions.sha256(row.text(0)));
    }
}
