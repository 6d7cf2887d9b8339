package dev.tufa.exec.expression;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes seeded values, batches and well-typed expressions over a fixed set of columns. */
final class RandomSql {
    private static final Type MONEY = Type.decimal(15, 2);
    private static final Type WIDE = Type.decimal(38, 2);
    private static final List<Type> EXACT =
            List.of(Type.INTEGER, Type.BIGINT, MONEY, WIDE, Type.decimal(18, 0), Type.decimal(38, 22));

    static final List<Type> TYPES = ImmutableList.<Type>builder()
            .addAll(EXACT)
            .add(Type.VARCHAR, Type.BOOLEAN, Type.DOUBLE)
            .build();

    /** Two columns of each type. */
    private static final Schema SCHEMA = Schema.unnamed(
            ImmutableList.<Type>builder().addAll(TYPES).addAll(TYPES).build());

    private static final List<String> PIECES =
            List.of("a", "b", "A", "ab", " ", "é", "É", "😀", "1", "2", "%", "_", ".");
    private static final List<Double> DOUBLES =
            List.of(0.0, -0.0, 1.5, -1.5, Double.NaN, Double.POSITIVE_INFINITY, -Double.MAX_VALUE, Double.MIN_VALUE);

    private final Random random;
    private final List<@Nullable Object> parameters = new ArrayList<>();
    private final List<Expr> made = new ArrayList<>();

    RandomSql(long seed) {
        this.random = new Random(Hashes.mix(seed));
    }

    Bindings bindings() {
        return new Bindings(parameters, LocalDateTime.of(2024, 2, 29, 12, 0).atZone(ZoneOffset.UTC));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Function pick(Function... choices) {
        return pick(List.of(choices));
    }

    private @Nullable Object value(Type type, boolean nulls, boolean extremes) {
        if (nulls && random.nextInt(5) == 0) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case DOUBLE -> pick(DOUBLES);
            case VARCHAR ->
                Stream.generate(() -> pick(PIECES))
                        .limit(random.nextInt(extremes ? 14 : 3))
                        .collect(Collectors.joining());
            default -> Reference.convert(new BigDecimal(unscaled(type, extremes), type.scale()), type);
        };
    }

    private BigInteger unscaled(Type type, boolean extremes) {
        if (!extremes || random.nextBoolean()) {
            return BigInteger.valueOf(random.nextInt(12) - 3).multiply(BigInteger.valueOf(type.scale() > 0 ? 50 : 1));
        }
        BigInteger max = type.kind() == Kind.DECIMAL
                ? BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE)
                : BigInteger.valueOf(type.kind() == Kind.INTEGER ? Integer.MAX_VALUE : Long.MAX_VALUE);
        BigInteger magnitude = pick(List.of(
                        max,
                        BigInteger.ONE.shiftLeft(63 + random.nextInt(2)),
                        new BigInteger(1 + random.nextInt(max.bitLength()), random)))
                .min(max);
        return random.nextBoolean() ? magnitude : type.kind() == Kind.DECIMAL ? magnitude.negate() : magnitude.not();
    }

    /** Returns a batch whose columns are vectors, stored or lazy, and whose selection is a range or a list. */
    MaterializedBatch batch(Owner owner) {
        int count = 1 + random.nextInt(40);
        Column[] columns = new Column[SCHEMA.size()];
        Arrays.setAll(columns, i -> column(SCHEMA.type(i), count, owner));
        int offset = random.nextInt(count);
        return MaterializedBatch.borrowing(SCHEMA, columns, count)
                .select(pick(List.of(
                        SelectionVector.all(count),
                        SelectionVector.range(offset, random.nextInt(count - offset + 1)),
                        SelectionVector.of(random.ints(count, 0, count).toArray()))));
    }

    private Column column(Type type, int count, Owner owner) {
        boolean nulls = random.nextBoolean();
        boolean extremes = random.nextInt(4) == 0;
        Vector values = new Vector(type);
        for (int i = 0; i < count; i++) {
            values.appendPhysical(Cells.toPhysical(type, value(type, nulls, extremes)));
        }
        Vector source = type.kind() == Kind.VARCHAR && random.nextBoolean() ? Labels.encode(values) : values;
        return switch (random.nextInt(4)) {
            case 0 -> source;
            case 1 ->
                new LazyColumn()
                        .pointAt(
                                source,
                                SelectionVector.of(random.ints(count, 0, count).toArray()));
            default -> new HeapBackend().copy(type, source, owner);
        };
    }

    Expr any(int depth) {
        return expr(pick(TYPES), depth);
    }

    Expr expr(Type type, int depth) {
        if (depth <= 0 || random.nextInt(6) == 0) {
            return random.nextInt(3) == 0 ? constant(type) : column(type);
        }
        Expr earlier = made.isEmpty() ? null : pick(made);
        if (earlier != null && earlier.type().equals(type) && random.nextBoolean()) {
            return earlier;
        }
        Expr expr = random.nextInt(4) == 0 ? choice(type, depth - 1) : call(type, depth - 1);
        made.add(expr);
        return expr;
    }

    private Expr column(Type type) {
        return new Expr.ColumnRef(TYPES.indexOf(type) + TYPES.size() * random.nextInt(2), type);
    }

    private Expr constant(Type type) {
        Object value = value(type, random.nextInt(3) == 0, random.nextInt(6) == 0);
        if (random.nextInt(4) > 0) {
            return new Expr.Literal(value, type);
        }
        parameters.add(value);
        return new Expr.Parameter(parameters.size() - 1, type);
    }

    private Expr call(Function function, Type type, int depth, Type... operands) {
        return new Expr.Call(
                function,
                Stream.of(operands).map(operand -> expr(operand, depth)).toList(),
                type);
    }

    private Expr choice(Type type, int depth) {
        return switch (random.nextInt(5)) {
            case 0 -> call(Function.CASE, type, depth, Type.BOOLEAN, type, type);
            case 1 -> call(Function.CASE, type, depth, Type.BOOLEAN, type, Type.BOOLEAN, type, type);
            case 2 -> Expr.Call.of(Function.CASE, type, expr(Type.BOOLEAN, depth), constant(type), constant(type));
            case 3 -> call(Function.NULLIF, type, depth, type, type);
            default -> call(pick(Function.COALESCE, Function.GREATEST, Function.LEAST), type, depth, type, type, type);
        };
    }

    private Expr call(Type type, int depth) {
        return switch (type.kind()) {
            case BOOLEAN -> condition(depth);
            case VARCHAR -> text(depth);
            case DOUBLE -> call(Function.CAST, type, depth, pick(EXACT));
            default -> number(type, depth);
        };
    }

    private Expr condition(int depth) {
        Type type = Type.BOOLEAN;
        Type operand = pick(TYPES);
        Function comparison = pick(
                Function.EQUAL,
                Function.NOT_EQUAL,
                Function.LESS,
                Function.LESS_OR_EQUAL,
                Function.GREATER,
                Function.GREATER_OR_EQUAL,
                Function.NOT_DISTINCT);
        return switch (random.nextInt(10)) {
            case 0, 1, 2 -> call(pick(Function.AND, Function.OR), type, depth, type, type, type);
            case 3 -> call(pick(Function.NOT, Function.IS_TRUE), type, depth, type);
            case 4 -> call(pick(Function.IS_NULL, Function.IS_NOT_NULL), type, depth, operand);
            case 5 -> Expr.Call.of(Function.IN, type, expr(operand, depth - 1), constant(operand), constant(operand));
            case 6 ->
                call(
                        pick(Function.LIKE, Function.ILIKE, Function.STARTS_WITH),
                        type,
                        depth,
                        Type.VARCHAR,
                        Type.VARCHAR);
            case 7 -> Expr.Call.of(comparison, type, constant(MONEY), call(Function.CAST, MONEY, 0, Type.INTEGER));
            case 8 -> Expr.Call.of(comparison, type, column(operand), constant(operand));
            default -> call(comparison, type, depth, operand, operand);
        };
    }

    private Expr text(int depth) {
        Type type = Type.VARCHAR;
        return switch (random.nextInt(6)) {
            case 0 -> call(pick(Function.UPPER, Function.LOWER, Function.TRIM), type, depth, type);
            case 1 ->
                call(pick(Function.CONCAT, Function.TRIM, Function.LTRIM, Function.RTRIM), type, depth, type, type);
            case 2 -> call(pick(Function.LEFT, Function.RIGHT), type, depth, type, Type.INTEGER);
            case 3 -> call(Function.SUBSTRING, type, depth, type, Type.INTEGER, Type.INTEGER);
            case 4 -> call(Function.REPLACE, type, depth, type, type, type);
            default -> call(Function.CAST, type, depth, pick(EXACT));
        };
    }

    private Expr number(Type type, int depth) {
        Type narrower = type.equals(WIDE) ? MONEY : type.equals(Type.BIGINT) ? Type.INTEGER : type;
        Type left = pick(List.of(type, narrower));
        boolean integer = type.kind().isInteger();
        return switch (random.nextInt(9)) {
            case 0, 1 -> call(pick(Function.ADD, Function.SUBTRACT), type, depth, left, narrower);
            case 2 -> call(Function.MULTIPLY, type, depth, left, integer ? narrower : Type.decimal(18, 0));
            case 3 -> call(integer ? pick(Function.DIVIDE, Function.MODULO) : Function.MODULO, type, depth, left, type);
            case 4 -> call(pick(Function.NEGATE, Function.ABS, Function.SIGN), type, depth, left);
            case 5 ->
                integer
                        ? call(Function.STRPOS, type, depth, Type.VARCHAR, Type.VARCHAR)
                        : call(pick(Function.FLOOR, Function.CEIL), type, depth, left);
            case 6 ->
                integer
                        ? call(pick(Function.LENGTH, Function.CAST), type, depth, Type.VARCHAR)
                        : Expr.Call.of(
                                pick(Function.ROUND, Function.TRUNC),
                                type,
                                expr(left, depth),
                                new Expr.Literal(random.nextInt(50) - 25, Type.INTEGER));
            default -> call(Function.CAST, type, depth, pick(EXACT));
        };
    }
}
