package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/** Replaces the column names and windows in an expression. Its subqueries have scopes of their own, and stay. */
final class NameRewriter extends SqlShuttle {
    private final Function<SqlIdentifier, SqlNode> columns;
    private final UnaryOperator<SqlNode> windows;

    NameRewriter(Function<SqlIdentifier, SqlNode> columns, UnaryOperator<SqlNode> windows) {
        this.columns = columns;
        this.windows = windows;
    }

    SqlNode rewrite(SqlNode expression) {
        return requireNonNull(expression.accept(this));
    }

    @Override
    public SqlNode visit(SqlIdentifier name) {
        return name.isStar() ? name : columns.apply(name);
    }

    @Override
    public @Nullable SqlNode visit(SqlCall call) {
        if (call.isA(SqlKind.QUERY) || call.getKind() == SqlKind.SCALAR_QUERY) {
            return call;
        } else if (call.getKind() == SqlKind.OVER) {
            return call.getOperator()
                    .createCall(
                            call.getParserPosition(),
                            rewrite(call.operand(0)),
                            rewrite(windows.apply(call.operand(1))));
        }
        CallCopyingArgHandler copy = new CallCopyingArgHandler(call, false);
        call.getOperator().acceptCall(this, call, true, copy);
        return copy.result();
    }
}
