package dev.tufa.planner.function;

import dev.tufa.planner.type.Types;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.NlsString;

/** A {@link RexBuilder} that leaves every conversion to our kernels. Calcite's own rounds and prints differently. */
public final class ExpressionFactory extends RexBuilder {
    public static final ExpressionFactory INSTANCE = new ExpressionFactory();

    private ExpressionFactory() {
        super(Types.FACTORY);
    }

    @Override
    public RexNode makeCast(
            SqlParserPos place,
            RelDataType type,
            RexNode operand,
            boolean matchNullability,
            boolean safe,
            RexLiteral format) {
        if (operand instanceof RexLiteral literal) {
            if (literal.isNull()) {
                return super.makeCast(place, type, operand, matchNullability, safe, format);
            } else if (!matchNullability && SqlTypeUtil.equalSansNullability(type, operand.getType())) {
                return literal;
            }
        }
        return makeAbstractCast(place, type, operand, safe, format);
    }

    /** Returns a VARCHAR literal, where Calcite's own would be a CHAR. */
    RexLiteral text(String value, RelDataType type) {
        return makeLiteral(new NlsString(value, null, null), type, SqlTypeName.CHAR);
    }

    /** Returns a literal of a type that is opaque to Calcite. */
    RexLiteral opaque(byte[] bytes, RelDataType type) {
        return makeLiteral(new ByteString(bytes), type, SqlTypeName.BINARY);
    }
}
