package dev.tufa.planner.parse;

import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Composites;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.function.Subjects;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds the syntax trees of arrays, rows and maps. */
final class CompositeNodes {
    private CompositeNodes() {}

    static SqlNode field(SqlNode row, String name, SqlParserPos place) {
        return Composites.SUBSCRIPT.createCall(place, row, Nodes.text(name, place));
    }

    /** A bound that is left out is the first or the last element. */
    static SqlNode slice(SqlNode array, @Nullable SqlNode first, @Nullable SqlNode last, SqlParserPos place) {
        if (array instanceof SqlCall call && call.getOperator().equals(Composites.SLICE)) {
            throw Errors.unsupported(place, "a slice of more than one dimension");
        }
        return Composites.SLICE.createCall(
                place,
                array,
                first != null ? first : SqlLiteral.createExactNumeric("1", place),
                last != null ? last : SqlLiteral.createExactNumeric(Integer.toString(Integer.MAX_VALUE), place));
    }

    static SqlNode subscript(SqlNode value, SqlNode index, SqlParserPos place) {
        if (value instanceof SqlCall call && call.getOperator().equals(Composites.SLICE)) {
            throw Errors.unsupported(place, "a subscript of a slice");
        }
        return Composites.SUBSCRIPT.createCall(place, value, index);
    }

    /** Orders two row constructors as SQL does: by the first pair that is not equal, and NULL if that holds a NULL. */
    static SqlNode order(List<SqlNode> lefts, SqlKind comparison, List<SqlNode> rights, SqlParserPos place) {
        int last = lefts.size() - 1;
        List<SqlNode> arms = new ArrayList<>();
        for (int i = 0; i < last; i++) {
            SqlNode left = Subjects.once(lefts.get(i));
            SqlNode right = Subjects.once(rights.get(i));
            SqlNode equal = Operators.EQUAL.createCall(place, left, right);
            arms.add(Nodes.notIf(true, Operators.IS_TRUE.createCall(place, equal)));
            arms.add(Nodes.compare(left, comparison, right, place));
        }
        arms.add(Nodes.compare(lefts.get(last), comparison, rights.get(last), place));
        return last == 0 ? arms.get(0) : Operators.CASE.createCall(place, arms);
    }
}
