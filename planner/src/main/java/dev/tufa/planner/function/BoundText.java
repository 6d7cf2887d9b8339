package dev.tufa.planner.function;

import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.Types;
import java.math.BigDecimal;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Strings bound to parameters, which may meet a DECIMAL. A plan serves many values, so it reads them as a bare NUMERIC.
 * A string with a number that this does not hold has a type of its own, and so another plan.
 */
public final class BoundText {
    /** What {@link #placesOf} gives if a bare NUMERIC will do. */
    public static final int USUAL = -1;

    private static final int BARE_PLACES = 10;
    private static final int BARE_WHOLE_DIGITS = Type.MAX_PRECISION - BARE_PLACES;
    /** Enough for a printed double, so that those share a plan. */
    private static final int MORE_PLACES = 20;

    private BoundText() {}

    /** A validator that knows the types of the bound values. */
    public interface Parameters {
        RexNode convert(SqlDynamicParam parameter);
    }

    /** It goes no further than {@link #parameter}, so Calcite sees only plain text. */
    private static final class LongText extends AbstractSqlType {
        private static final long serialVersionUID = 1;

        private final int places;

        LongText(int places) {
            super(SqlTypeName.VARCHAR, true, null);
            this.places = places;
            computeDigest();
        }

        @Override
        protected void generateTypeString(StringBuilder text, boolean withDetail) {
            text.append("VARCHAR OF ").append(places).append(" PLACES");
        }
    }

    private static final class LongParameter extends RexDynamicParam {
        private final int places;

        LongParameter(int index, int places) {
            super(Types.toCalcite(Type.VARCHAR), index);
            this.places = places;
        }
    }

    /** Returns the type that a string gives its parameter. */
    public static RelDataType typeOf(String text) {
        int places = placesOf(text);
        return places == USUAL ? Types.toCalcite(Type.VARCHAR) : new LongText(places);
    }

    /** Returns a parameter whose value has a type, be that one of {@link #typeOf} or any other. */
    public static RexNode parameter(int index, RelDataType type) {
        return type instanceof LongText text ? new LongParameter(index, text.places) : new RexDynamicParam(type, index);
    }

    /** Returns the places with which to read an untyped operand, if it is no literal. */
    static int places(RexNode untyped, int usual) {
        if (!(untyped instanceof LongParameter parameter)) {
            return usual;
        }
        return parameter.places > BARE_PLACES ? Math.max(usual, parameter.places) : parameter.places;
    }

    /** Returns the places of a DECIMAL of 38 digits that suits the numbers in a text, or {@link #USUAL}. */
    public static int placesOf(String text) {
        if (!mayHoldLongNumber(text)) {
            return USUAL;
        }
        int places = 0;
        int room = Type.MAX_PRECISION;
        for (BigDecimal number : NestedPlaces.numbersIn(text)) {
            places = Math.max(places, number.scale());
            room = Math.min(room, Math.max(0, LongNumbers.placesLeft(number)));
        }
        if (places <= BARE_PLACES && room >= BARE_PLACES) {
            return USUAL;
        }
        return Math.min(room, Math.max(places, MORE_PLACES));
    }

    /** A quick test, since every bound string comes here. */
    private static boolean mayHoldLongNumber(String text) {
        String value = text.stripLeading();
        boolean nested = !value.isEmpty() && "{[(".indexOf(value.charAt(0)) >= 0;
        boolean found = false;
        int digitsLeft = BARE_WHOLE_DIGITS;
        char before = ' ';
        for (int at = 0; at < value.length(); before = value.charAt(at++)) {
            char next = value.charAt(at);
            if (isDigit(next)) {
                found |= --digitsLeft < 0;
            } else if (!nested && next > ' ' && "+-.eE".indexOf(next) < 0) {
                return false;
            } else {
                found |= (next == 'e' || next == 'E') && (isDigit(before) || before == '.');
                digitsLeft = next == '.' ? BARE_PLACES : BARE_WHOLE_DIGITS;
            }
        }
        return found;
    }

    private static boolean isDigit(char next) {
        return next >= '0' && next <= '9';
    }
}
