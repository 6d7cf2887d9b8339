package dev.tufa.exec.expression;

import com.google.common.collect.Lists;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Evaluates an expression for one row of logical values in the plainest way, with the JDK's types. */
final class Reference {
    /** An error that the row raises. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure() {
            super(null, null, false, false);
        }
    }

    private final List<@Nullable Object> row;
    private final List<@Nullable Object> parameters;

    Reference(List<@Nullable Object> row, List<@Nullable Object> parameters) {
        this.row = row;
        this.parameters = parameters;
    }

    @Nullable
    Object evaluate(Expr expr) {
        if (expr instanceof Expr.ColumnRef column) {
            return row.get(column.index());
        } else if (expr instanceof Expr.Literal literal) {
            return literal.value();
        } else if (expr instanceof Expr.Parameter parameter) {
            return parameters.get(parameter.index());
        }
        Expr.Call call = (Expr.Call) expr;
        Object value = switch (call.function()) {
            case AND -> connective(call.operands(), false);
            case OR -> connective(call.operands(), true);
            case CASE -> firstTrue(call.operands());
            case COALESCE -> firstNotNull(call.operands());
            default -> apply(call, new ArrayList<>(Lists.transform(call.operands(), this::evaluate)));
        };
        return value == null ? null : convert(value, call.type());
    }

    private @Nullable Boolean connective(List<Expr> operands, boolean deciding) {
        boolean unknown = false;
        for (Expr operand : operands) {
            Object value = evaluate(operand);
            if (Objects.equals(value, deciding)) {
                return deciding;
            }
            unknown |= value == null;
        }
        return unknown ? null : !deciding;
    }

    private @Nullable Object firstTrue(List<Expr> operands) {
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            if (Objects.equals(evaluate(operands.get(i)), true)) {
                return evaluate(operands.get(i + 1));
            }
        }
        return evaluate(operands.get(operands.size() - 1));
    }

    private @Nullable Object firstNotNull(List<Expr> operands) {
        return operands.stream()
                .map(this::evaluate)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Object apply(Expr.Call call, List<@Nullable Object> values) {
        Object first = values.get(0);
        List<Object> present = new ArrayList<>();
        for (Object value : values) {
            if (value != null) {
                present.add(value);
            }
        }
        boolean complete = present.size() == values.size();
        return switch (call.function()) {
            case IS_NULL -> first == null;
            case IS_NOT_NULL -> first != null;
            case IS_TRUE -> Objects.equals(first, true);
            case NOT_DISTINCT -> recurs(first, present) || present.isEmpty();
            case IN -> (recurs(first, present) || complete) ? recurs(first, present) : null;
            case NULLIF -> recurs(first, present) ? null : first;
            case GREATEST -> present.stream().max(Reference::compare).orElse(null);
            case LEAST -> present.stream().min(Reference::compare).orElse(null);
            default -> complete ? strict(call, present) : null;
        };
    }

    private static boolean recurs(@Nullable Object first, List<Object> present) {
        return first != null && present.stream().skip(1).anyMatch(item -> compare(first, item) == 0);
    }

    private static Object strict(Expr.Call call, List<Object> values) {
        Object a = values.get(0);
        Object b = values.get(values.size() - 1);
        return switch (call.function()) {
            case NOT -> !(Boolean) a;
            case EQUAL -> compare(a, b) == 0;
            case NOT_EQUAL -> compare(a, b) != 0;
            case LESS -> compare(a, b) < 0;
            case LESS_OR_EQUAL -> compare(a, b) <= 0;
            case GREATER -> compare(a, b) > 0;
            case GREATER_OR_EQUAL -> compare(a, b) >= 0;
            case CAST -> a;
            default ->
                a instanceof String text
                        ? ofText(call.function(), text, values)
                        : ofNumbers(call.function(), exact(a), values.size() > 1 ? exact(b) : BigDecimal.ZERO);
        };
    }

    private static BigDecimal ofNumbers(Function function, BigDecimal a, BigDecimal b) {
        failIf((function == Function.DIVIDE || function == Function.MODULO) && b.signum() == 0);
        return switch (function) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> a.divideToIntegralValue(b);
            case MODULO -> a.remainder(b);
            case NEGATE -> a.negate();
            case ABS -> a.abs();
            case SIGN -> BigDecimal.valueOf(a.signum());
            case ROUND -> a.setScale(b.intValueExact(), RoundingMode.HALF_UP);
            case TRUNC -> a.setScale(b.intValueExact(), RoundingMode.DOWN);
            case FLOOR -> a.setScale(0, RoundingMode.FLOOR);
            case CEIL -> a.setScale(0, RoundingMode.CEILING);
            default -> throw new AssertionError(function);
        };
    }

    private static Object ofText(Function function, String text, List<Object> values) {
        int length = text.codePointCount(0, text.length());
        String other = values.size() > 1 ? values.get(1).toString() : " ";
        long n = values.size() > 1 && values.get(1) instanceof Integer number ? number : 0;
        return switch (function) {
            case LIKE -> like(text, other, 0);
            case ILIKE -> like(text, other, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
            case CONCAT -> text + other;
            case LENGTH -> length;
            case UPPER -> text.toUpperCase(Locale.ROOT);
            case LOWER -> text.toLowerCase(Locale.ROOT);
            case SUBSTRING -> {
                int wanted = (Integer) values.get(2);
                failIf(wanted < 0);
                yield slice(text, n - 1, n - 1 + wanted);
            }
            case LEFT -> slice(text, 0, n < 0 ? length + n : n);
            case RIGHT -> slice(text, n < 0 ? -n : length - n, length);
            case LTRIM -> trim(text, other);
            case RTRIM -> reverse(trim(reverse(text), other));
            case TRIM -> reverse(trim(reverse(trim(text, other)), other));
            case STRPOS -> text.contains(other) ? text.codePointCount(0, text.indexOf(other)) + 1 : 0;
            case STARTS_WITH -> text.startsWith(other);
            case REPLACE -> other.isEmpty() ? text : text.replace(other, (String) values.get(2));
            default -> throw new AssertionError(function);
        };
    }

    /** Matches a pattern without an escape character. */
    private static boolean like(String text, String pattern, int flags) {
        String regex = Pattern.quote(pattern).replace("%", "\\E.*\\Q").replace("_", "\\E.\\Q");
        return Pattern.compile(regex, flags | Pattern.DOTALL).matcher(text).matches();
    }

    private static String slice(String text, long from, long to) {
        long first = Math.max(0, from);
        int[] kept =
                text.codePoints().skip(first).limit(Math.max(0, to - first)).toArray();
        return new String(kept, 0, kept.length);
    }

    private static String trim(String text, String unwanted) {
        int[] kept = text.codePoints().dropWhile(c -> unwanted.indexOf(c) >= 0).toArray();
        return new String(kept, 0, kept.length);
    }

    private static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private static int compare(Object a, Object b) {
        if (a instanceof String text) {
            return Arrays.compare(
                    text.codePoints().toArray(), ((String) b).codePoints().toArray());
        } else if (a instanceof Double x && b instanceof Double y) {
            return x - y == 0 ? 0 : Double.compare(x, y);
        }
        return a instanceof Boolean flag ? Boolean.compare(flag, (Boolean) b) : exact(a).compareTo(exact(b));
    }

    private static BigDecimal exact(Object number) {
        try {
            return new BigDecimal(number.toString().trim());
        } catch (NumberFormatException e) {
            throw new Failure();
        }
    }

    /** Returns a value as the logical value of a type. */
    static Object convert(Object value, Type type) {
        if (type.kind() == Kind.VARCHAR) {
            return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
        } else if (type.kind() == Kind.BOOLEAN || value instanceof Double) {
            return value;
        } else if (type.kind() == Kind.DOUBLE) {
            return Double.parseDouble(value.toString());
        }
        failIf(value instanceof String text && type.kind().isInteger() && text.contains("."));
        BigDecimal rounded = exact(value).setScale(type.scale(), RoundingMode.HALF_UP);
        int bits = rounded.unscaledValue().bitLength();
        if (type.kind() == Kind.DECIMAL) {
            failIf(rounded.precision() > type.precision());
            return rounded;
        } else if (type.kind() == Kind.INTEGER) {
            failIf(bits >= Integer.SIZE);
            return rounded.intValue();
        }
        failIf(bits >= Long.SIZE);
        return rounded.longValue();
    }

    private static void failIf(boolean failing) {
        if (failing) {
            throw new Failure();
        }
    }
}
