package dev.tufa.exec.function;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.IntervalField;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the kernels of EXTRACT and DATE_TRUNC, each a short chain of {@link WordFunction}s. */
final class TimeKernels {
    private record Link(WordFunction function, long parameter) {
        Link(WordFunction function) {
            this(function, 0);
        }
    }

    private TimeKernels() {}

    static Kernel extract(Expr.Call call) {
        List<Link> links = fieldLinks(call);
        if (links.isEmpty()) {
            throw unknownUnit(call);
        }
        return Kernels.operandType(call, 1).kind() == Kind.INTERVAL ? ofInterval(call, links) : chain(call, links);
    }

    static Kernel truncate(Expr.Call call) {
        Link link = truncation(unit(call));
        if (link == null) {
            throw unknownUnit(call);
        }
        if (call.type().kind() != Kind.INTERVAL) {
            return chain(call, List.of(link));
        } else if (unit(call).equals("week")) {
            throw unknownUnit(call);
        }
        return IntervalKernels.cut(call, IntervalField.valueOf(unit(call).toUpperCase(Locale.ROOT)));
    }

    /** Passes the months, the days or the time of an interval, whichever holds the field, through the links. */
    private static Kernel ofInterval(Expr.Call call, List<Link> links) {
        String unit = unit(call);
        if (unit.equals("epoch")) {
            return (in, count, out) -> IntervalKernels.epoch(in[1], call.type(), out);
        }
        Kernel part = unit.equals("day")
                ? IntervalKernels::days
                : months(unit) > 0 ? IntervalKernels::months : IntervalKernels::micros;
        Kernel field = chain(call, links);
        Vector[] operands = Vector.array(2);
        return (in, count, out) -> {
            part.apply(new Vector[] {in[1]}, count, operands[1]);
            field.apply(operands, count, out);
        };
    }

    static boolean canRaise(Expr.Call call) {
        String unit = unit(call);
        if (call.function() == Function.DATE_TRUNC) {
            // The first decade starts before year 1.
            return truncation(unit) == null
                    || unit.equals("decade")
                    || (unit.equals("week") && call.type().kind() == Kind.INTERVAL);
        }
        return fieldLinks(call).isEmpty()
                || (unit.equals("epoch") && !call.type().isWide());
    }

    /** Returns the unit in the singular. */
    private static String unit(Expr.Call call) {
        String unit = String.valueOf(Failures.literal(call.operands().get(0)));
        return unit.endsWith("s") ? unit.substring(0, unit.length() - 1) : unit;
    }

    private static List<Link> fieldLinks(Expr.Call call) {
        String unit = unit(call);
        Kind kind = Kernels.operandType(call, 1).kind();
        List<Link> ofDay = dayField(unit);
        List<Link> ofTime = timeField(unit, call.type());
        List<Link> ofMonths = monthsField(unit);
        if (unit.equals("epoch")) {
            return List.of(new Link(WordFunction.TIMES, kind == Kind.DATE ? Dates.MICROS_PER_DAY : 1));
        }
        return switch (kind) {
            case DATE -> ofDay;
            case TIME -> ofTime;
            case TIMESTAMP ->
                ofTime.isEmpty()
                        ? after(new Link(WordFunction.DAY_OF), ofDay)
                        : after(new Link(WordFunction.TIME_OF), ofTime);
            case INTERVAL ->
                unit.equals("day") ? List.of(new Link(WordFunction.IDENTITY)) : ofTime.isEmpty() ? ofMonths : ofTime;
            default -> List.of();
        };
    }

    private static List<Link> after(Link first, List<Link> rest) {
        return rest.isEmpty()
                ? rest
                : ImmutableList.<Link>builder().add(first).addAll(rest).build();
    }

    private static List<Link> dayField(String unit) {
        return switch (unit) {
            case "millennium" -> List.of(new Link(WordFunction.ERA, 1000));
            case "century" -> List.of(new Link(WordFunction.ERA, 100));
            case "decade" -> List.of(new Link(WordFunction.YEAR), new Link(WordFunction.QUOTIENT, 10));
            case "year" -> List.of(new Link(WordFunction.YEAR));
            case "isoyear" -> List.of(new Link(WordFunction.ISO_YEAR));
            case "quarter" -> List.of(new Link(WordFunction.QUARTER));
            case "month" -> List.of(new Link(WordFunction.MONTH));
            case "week" -> List.of(new Link(WordFunction.ISO_WEEK));
            case "day" -> List.of(new Link(WordFunction.DAY));
            case "doy" -> List.of(new Link(WordFunction.DAY_OF_YEAR));
            case "dow" -> List.of(new Link(WordFunction.DAY_OF_WEEK));
            case "isodow" -> List.of(new Link(WordFunction.ISO_DAY_OF_WEEK));
            default -> List.of();
        };
    }

    /** Seconds and milliseconds are microseconds at another scale. */
    private static List<Link> timeField(String unit, Type result) {
        Link micros = new Link(WordFunction.MICROSECONDS);
        return switch (unit) {
            case "hour" -> List.of(new Link(WordFunction.HOUR));
            case "minute" -> List.of(new Link(WordFunction.MINUTE));
            case "second", "microsecond" -> List.of(micros);
            case "millisecond" -> List.of(micros, new Link(WordFunction.QUOTIENT, result.scale() == 0 ? 1000 : 1));
            default -> List.of();
        };
    }

    private static List<Link> monthsField(String unit) {
        return switch (unit) {
            case "millennium", "century", "decade", "year" -> List.of(new Link(WordFunction.QUOTIENT, months(unit)));
            case "quarter" -> List.of(new Link(WordFunction.QUARTER_OF_MONTHS));
            case "month" -> List.of(new Link(WordFunction.REMAINDER, 12));
            default -> List.of();
        };
    }

    private static @Nullable Link truncation(String unit) {
        return switch (unit) {
            case "microsecond" -> new Link(WordFunction.START_OF_PERIOD, 1);
            case "millisecond" -> new Link(WordFunction.START_OF_PERIOD, 1000);
            case "second" -> new Link(WordFunction.START_OF_PERIOD, Dates.MICROS_PER_SECOND);
            case "minute" -> new Link(WordFunction.START_OF_PERIOD, Dates.MICROS_PER_MINUTE);
            case "hour" -> new Link(WordFunction.START_OF_PERIOD, Dates.MICROS_PER_HOUR);
            case "day" -> new Link(WordFunction.START_OF_PERIOD, Dates.MICROS_PER_DAY);
            case "week" -> new Link(WordFunction.START_OF_WEEK);
            default -> months(unit) == 0 ? null : new Link(WordFunction.START_OF_MONTHS, months(unit));
        };
    }

    private static int months(String unit) {
        return switch (unit) {
            case "month" -> 1;
            case "quarter" -> 3;
            case "year" -> 12;
            case "decade" -> 120;
            case "century" -> 1200;
            case "millennium" -> 12_000;
            default -> 0;
        };
    }

    /** Returns a kernel that passes the call's second operand through each link in turn. */
    private static Kernel chain(Expr.Call call, List<Link> links) {
        Kernel[] kernels = new Kernel[links.size()];
        for (int i = 0; i < kernels.length; i++) {
            Type type = i == kernels.length - 1 ? call.type() : Type.BIGINT;
            Expr.Call step = Expr.Call.of(call.function(), type, call.operands().get(1));
            Link link = links.get(i);
            Kernel kernel = new WordKernel(step, link.function(), link.parameter(), null);
            kernels[i] = dayField(unit(call)).indexOf(link) == 0 ? new DayTable(kernel) : kernel;
        }
        Vector[] between = Vector.array(kernels.length - 1);
        Vector[] operand = new Vector[1];
        return (in, count, out) -> {
            operand[0] = in[1];
            for (int i = 0; i < kernels.length; i++) {
                Vector result = i < between.length ? between[i] : out;
                kernels[i].apply(operand, count, result);
                operand[0] = result;
            }
        };
    }

    private static TufaException unknownUnit(Expr.Call call) {
        String unit = unit(call);
        boolean known = !dayField(unit).isEmpty() || truncation(unit) != null || unit.equals("epoch");
        return new TufaException(
                known ? SqlState.FEATURE_NOT_SUPPORTED : SqlState.INVALID_PARAMETER_VALUE,
                "unit \"%s\" is not %s for type %s; use one such as year, month or day"
                        .formatted(
                                Failures.literal(call.operands().get(0)),
                                known ? "supported" : "recognized",
                                Kernels.operandType(call, 1).sqlName()));
    }
}
