<#--
  Each entry is a name and the Java expression for one row. It may use the operands as words (a, b) or as doubles
  (x, y), the result's type, and a parameter that is fixed when the kernel is made.
-->
<#assign exact = {
    "IDENTITY": "a",
    "ADD": "Math.addExact(a, b)",
    "SUBTRACT": "Math.subtractExact(a, b)",
    "MULTIPLY": "Math.multiplyExact(a, b)",
    "DIVIDE": "ExactMath.divide(a, b)",
    "MODULO": "ExactMath.modulo(a, b)",
    "NEGATE": "Math.negateExact(a)",
    "ABS": "Math.absExact(a)",
    "SIGN": "Long.signum(a) * ExactMath.powerOfTen(type.scale())",
    "IS_NOT_ZERO": "(a | -a) >>> 63",
    "TIMES": "Math.multiplyExact(a, parameter)",
    "QUOTIENT": "a / parameter",
    "REMAINDER": "a % parameter",

    "RESCALE": "ExactMath.round(a, parameter, type.scale(), type.scale(), RoundingMode.HALF_UP)",
    "ROUND": "ExactMath.round(a, parameter, b, type.scale(), RoundingMode.HALF_UP)",
    "TRUNC": "ExactMath.round(a, parameter, b, type.scale(), RoundingMode.DOWN)",
    "FLOOR": "ExactMath.round(a, parameter, 0, type.scale(), RoundingMode.FLOOR)",
    "CEIL": "ExactMath.round(a, parameter, 0, type.scale(), RoundingMode.CEILING)",
    "FLOAT_TO_INTEGER": "FloatMath.toInteger(x)",

    "DAY_OF": "Dates.dayOf(a)",
    "TIME_OF": "Dates.timeOf(a)",
    "ROUND_TIME": "Times.round(a, b, type)",
    "YEAR": "Dates.year(Dates.civil(a))",
    "QUARTER": "(Dates.month(Dates.civil(a)) + 2) / 3",
    "MONTH": "Dates.month(Dates.civil(a))",
    "DAY": "Dates.dayOfMonth(Dates.civil(a))",
    "DAY_OF_YEAR": "Times.dayOfYear(a)",
    "DAY_OF_WEEK": "Dates.daysSinceMonday(a + 1)",
    "ISO_DAY_OF_WEEK": "Dates.daysSinceMonday(a) + 1",
    "ISO_WEEK": "(Times.dayOfYear(Times.thursday(a)) + 6) / 7",
    "ISO_YEAR": "Dates.year(Dates.civil(Times.thursday(a)))",
    "ERA": "(Dates.year(Dates.civil(a)) + parameter - 1) / parameter",
    "HOUR": "a / Dates.MICROS_PER_HOUR",
    "MINUTE": "a / Dates.MICROS_PER_MINUTE % 60",
    "MICROSECONDS": "a % Dates.MICROS_PER_MINUTE",
    "QUARTER_OF_MONTHS": "a % 12 / 3 + 1",
    "START_OF_PERIOD": "a - Math.floorMod(a, parameter)",
    "START_OF_WEEK": "(Times.thursday(Dates.dayOf(a)) - 3) * Dates.MICROS_PER_DAY",
    "START_OF_MONTHS": "Times.startOfMonths(a, parameter)"
}>
<#assign floating = {
    "FLOAT_ADD": "FloatMath.checked(x + y, x, y, real)",
    "FLOAT_SUBTRACT": "FloatMath.checked(x - y, x, y, real)",
    "FLOAT_MULTIPLY": "FloatMath.checkedProduct(x * y, x, y, real)",
    "FLOAT_DIVIDE": "FloatMath.checkedProduct(x / FloatMath.divisor(x, y), x, y, real)",
    "FLOAT_NEGATE": "-x",
    "FLOAT_ABS": "Math.abs(x)",
    "FLOAT_SIGN": "x > 0 ? 1 : x < 0 ? -1 : 0",
    "FLOAT_ROUND": "Math.rint(x)",
    "FLOAT_ROUND_PLACES": "FloatMath.round(x, b, true, real)",
    "FLOAT_TRUNC": "FloatMath.round(x, b, false, real)",
    "FLOAT_FLOOR": "Math.floor(x)",
    "FLOAT_CEIL": "Math.ceil(x)",
    "SQRT": "FloatMath.sqrt(x)",
    "POWER": "FloatMath.power(x, y)",
    "EXP": "FloatMath.checkedProduct(Math.exp(x), x, 1, false)",
    "LN": "Math.log(FloatMath.positive(x))",
    "LOG10": "Math.log10(FloatMath.positive(x))",
    "DOUBLE_TO_REAL": "FloatMath.checkedProduct(x, x, 1, true)",
    "INTEGER_TO_FLOAT": "real ? (double) (float) a : (double) a"
}>
package dev.tufa.exec.function;

import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Ranges;
import java.math.RoundingMode;

/** Checked functions of one or two words. Each has a loop of its own, so that the JIT compiles it for that function. */
enum WordFunction {
<#list exact + floating as name, row>
    ${name} {
        @Override
        int loop(
                long[] left, long[] right, boolean[] skip, int count, long parameter,
                Type type, long[] out) {
  <#if exact[name]??>
            long min = Ranges.min(type);
            long max = Ranges.max(type);
  <#else>
            boolean real = type.kind() == Kind.REAL;
  </#if>
            int i = 0;
            try {
                for (; i < count; i++) {
                    if (skip[i]) {
                        out[i] = 0;
                        continue;
                    }
                    long a = left[i];
                    long b = right[i];
                    double x = Double.longBitsToDouble(a);
                    double y = Double.longBitsToDouble(b);
  <#if exact[name]??>
                    long result = ${row};
                    if (result < min || result > max) {
                        break;
                    }
                    out[i] = result;
  <#else>
                    out[i] = Double.doubleToRawLongBits(${row});
  </#if>
                }
            } catch (ArithmeticException overflow) {
                return i;
            }
            return i;
        }
    }<#sep>,</#sep>
</#list>;

    /** Fills {@code out} up to the first row whose result the type cannot hold, and returns that row or the count. */
    abstract int loop(
            long[] left, long[] right, boolean[] skip, int count, long parameter, Type type, long[] out);
}
