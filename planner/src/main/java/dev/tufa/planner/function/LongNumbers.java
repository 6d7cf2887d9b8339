package dev.tufa.planner.function;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.Coercion;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Numbers of more digits than a DECIMAL has. A literal is rounded to 38, but a cast or a comparison goes by all that was
 * written, since rounding twice can give another result than rounding once.
 */
public final class LongNumbers {
    private static final int DOUBLE_DIGITS = 17;

    private LongNumbers() {}

    /** A literal's value, which is the only part of it that Calcite lets us choose the class of. */
    private static final class Rounded extends BigDecimal {
        private static final long serialVersionUID = 1;

        private final BigDecimal written;

        Rounded(BigDecimal value, BigDecimal written) {
            super(value.unscaledValue(), value.scale());
            this.written = written;
        }

        /** Only binding asks what was written, so a plan's bytes hold the plain number. */
        private Object writeReplace() {
            return new BigDecimal(unscaledValue(), scale());
        }
    }

    /** Returns the digits that a DECIMAL needs to hold a number. */
    public static long digits(BigDecimal value) {
        return Math.max(0L, (long) value.precision() - value.scale()) + Math.max(0, value.scale());
    }

    /** Rounds to 38 digits, and drops the zeros that end the places. Returns null if the whole part is too long. */
    public static @Nullable BigDecimal round(BigDecimal value) {
        int places = placesLeft(value);
        if (places < 0) {
            return null;
        }
        BigDecimal rounded = value.setScale(places, RoundingMode.HALF_UP).stripTrailingZeros();
        return digits(rounded) > Type.MAX_PRECISION ? null : rounded.setScale(Math.max(0, rounded.scale()));
    }

    static int placesLeft(BigDecimal value) {
        return Type.MAX_PRECISION - (value.signum() == 0 ? 0 : Math.max(0, value.precision() - value.scale()));
    }

    /** Returns the value for a long literal, or null if it is so large or small that a DOUBLE keeps more of it. */
    static @Nullable BigDecimal forLiteral(BigDecimal written) {
        int keptDigits = written.precision() - written.scale() + placesLeft(written);
        if (keptDigits < DOUBLE_DIGITS && written.stripTrailingZeros().scale() > Type.MAX_PRECISION) {
            return null;
        }
        BigDecimal rounded = round(written);
        return rounded == null || rounded.compareTo(written) == 0 ? rounded : new Rounded(rounded, written);
    }

    private static @Nullable BigDecimal written(RexNode operand) {
        return operand instanceof RexLiteral literal && literal.getValue() instanceof Rounded rounded
                ? rounded.written
                : null;
    }

    /** Returns a literal that was rounded anew for the type that it is cast to, and any other operand as it is. */
    static RexNode forCast(RexNode operand, Type type) {
        BigDecimal written = written(operand);
        return written == null || !Coercion.isExact(type.kind())
                ? operand
                : literal(written.setScale(Math.min(type.scale(), placesLeft(written)), RoundingMode.HALF_UP));
    }

    /** Returns an operand of a comparison, or for a rounded literal one that compares as the written number does. */
    static RexNode forComparison(List<RexNode> operands, int index) {
        BigDecimal written = written(operands.get(index));
        if (written == null) {
            return operands.get(index);
        }
        int places = placesLeft(written);
        RexNode other = operands.get(index == 0 ? operands.size() - 1 : 0);
        if (written(other) != null || Casts.typeOf(other).scale() == places) {
            throw new TufaException(
                    SqlState.NUMERIC_OUT_OF_RANGE,
                    "comparing %s needs more than 38 digits; round it with a cast".formatted(written.toPlainString()));
        }
        // Of its two neighbours, one that does not end in 0 is on the same side of every number of fewer places.
        BigDecimal down = written.setScale(places, RoundingMode.DOWN);
        return literal(down.stripTrailingZeros().scale() == places ? down : written.setScale(places, RoundingMode.UP));
    }

    private static RexNode literal(BigDecimal value) {
        return Literals.of(value, Literals.decimalFor(value));
    }
}
