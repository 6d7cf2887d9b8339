package dev.tufa.planner.parse;

import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A join that pairs each left row with only the nearest right row that fits. */
public final class AsOfJoin extends SqlJoin {
    AsOfJoin(SqlParserPos place, SqlNode left, JoinType type, SqlNode right, SqlNode condition) {
        super(
                place,
                left,
                SqlLiteral.createBoolean(false, place),
                type.symbol(place),
                right,
                (condition instanceof SqlNodeList ? JoinConditionType.USING : JoinConditionType.ON).symbol(place),
                condition);
    }
}
