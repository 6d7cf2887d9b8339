package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Operators;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The windows of one WINDOW clause. Calcite's own resolution loses the frame of a window that refines another. */
final class NamedWindows {
    private final Map<String, SqlWindow> windows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Each definition may refine one before it. */
    NamedWindows(SqlNodeList definitions) {
        for (SqlNode definition : definitions) {
            SqlIdentifier name = requireNonNull(((SqlWindow) definition).getDeclName());
            if (windows.put(name.getSimple(), resolve(definition)) != null) {
                throw invalid(name, "is already defined");
            }
        }
    }

    /** Returns a new window that names no other, for a name or a specification. */
    SqlWindow resolve(SqlNode reference) {
        if (reference instanceof SqlIdentifier name) {
            return resolve(named(name));
        }
        SqlWindow window = (SqlWindow) reference;
        SqlIdentifier baseName = window.getRefName();
        SqlWindow base = baseName == null ? window : refined(baseName, window);
        SqlParserPos place = window.getParserPosition();
        return SqlWindow.create(
                null,
                null,
                base.getPartitionList(),
                window.getOrderList().isEmpty() ? base.getOrderList() : window.getOrderList(),
                SqlLiteral.createBoolean(window.isRows(), place),
                window.getLowerBound(),
                end(window),
                SqlLiteral.createBoolean(window.isAllowPartial(), place),
                window.getExclude(),
                place);
    }

    /** Returns a RANGE window as one of ROWS. A plus sign hides each offset from the check for a whole number. */
    static SqlWindow asRows(SqlWindow range) {
        SqlWindow rows = (SqlWindow) range.clone(range.getParserPosition());
        rows.setRows(SqlLiteral.createBoolean(true, range.getParserPosition()));
        rows.setLowerBound(withPlus(range.getLowerBound()));
        rows.setUpperBound(withPlus(range.getUpperBound()));
        return rows;
    }

    private static @Nullable SqlNode withPlus(@Nullable SqlNode bound) {
        if (bound instanceof SqlCall relative) {
            SqlParserPos place = bound.getParserPosition();
            return relative.getOperator()
                    .createCall(place, Operators.PLUS.createCall(place, relative.getOperandList()));
        }
        return bound;
    }

    /** A frame that has only a start ends at the current row. */
    private static @Nullable SqlNode end(SqlWindow window) {
        SqlNode start = window.getLowerBound();
        SqlNode end = window.getUpperBound();
        // Calcite moves a lone FOLLOWING to the end.
        boolean backwards =
                end != null && (start == null || (start.getKind() == SqlKind.FOLLOWING && SqlWindow.isCurrentRow(end)));
        if (backwards) {
            throw Errors.at(
                    window.getParserPosition(),
                    SqlState.WINDOWING_ERROR,
                    "a frame that starts at a following row cannot end at the current row");
        }
        return start != null && end == null ? SqlWindow.createCurrentRow(start.getParserPosition()) : end;
    }

    private SqlWindow refined(SqlIdentifier name, SqlWindow refinement) {
        SqlWindow base = named(name);
        if (!refinement.getPartitionList().isEmpty()) {
            throw invalid(name, "cannot be given another PARTITION BY");
        } else if (!refinement.getOrderList().isEmpty() && !base.getOrderList().isEmpty()) {
            throw invalid(name, "already has an ORDER BY");
        } else if (base.getLowerBound() != null) {
            throw invalid(name, "has a frame, so it cannot be refined; write OVER " + name + " without parentheses");
        }
        return base;
    }

    private SqlWindow named(SqlIdentifier name) {
        SqlWindow window = windows.get(name.getSimple());
        if (window == null) {
            throw Errors.at(
                    name.getParserPosition(), SqlState.UNDEFINED_OBJECT, "window \"" + name + "\" does not exist");
        }
        return window;
    }

    private static TufaException invalid(SqlIdentifier name, String problem) {
        return Errors.at(name.getParserPosition(), SqlState.WINDOWING_ERROR, "window \"" + name + "\" " + problem);
    }
}
