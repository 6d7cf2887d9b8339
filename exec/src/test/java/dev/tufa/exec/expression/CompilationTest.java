package dev.tufa.exec.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What compiled expressions promise beyond their values: what they read, share, skip and reorder. */
class CompilationTest {
    private static final Bindings BINDINGS =
            new Bindings(List.of(7), LocalDateTime.of(2024, 2, 29, 12, 0).atZone(ZoneOffset.UTC));
    private static final Expr X = new Expr.ColumnRef(0, Type.INTEGER);
    private static final Expr Y = new Expr.ColumnRef(1, Type.INTEGER);

    private static Expr number(int value) {
        return new Expr.Literal(value, Type.INTEGER);
    }

    private static Expr arithmetic(Function function, Expr... operands) {
        return Expr.Call.of(function, Type.INTEGER, operands);
    }

    private static Expr test(Function function, Expr... operands) {
        return Expr.Call.of(function, Type.BOOLEAN, operands);
    }

    private static Vector upTo(int count) {
        Vector values = new Vector(Type.INTEGER);
        IntStream.range(0, count).forEach(values::appendWord);
        return values;
    }

    private static MaterializedBatch batch(Column... columns) {
        Schema schema = Schema.unnamed(Stream.of(columns).map(Column::type).toList());
        return MaterializedBatch.borrowing(schema, columns, columns[0].count());
    }

    private static SelectionVector select(Expr condition, MaterializedBatch batch) {
        return new Conjunction(Filters.compile(condition, BINDINGS)).select(batch);
    }

    @Test
    void columnsPassOnUnreadUnlessReadAnyway() {
        MaterializedBatch batch = batch(upTo(5), upTo(5)).select(SelectionVector.of(3, 1));
        Expr sum = arithmetic(Function.ADD, X, number(1));
        MaterializedBatch result =
                new Projection(List.of(X, Y, sum, arithmetic(Function.ADD, X, number(1))), BINDINGS).apply(batch);
        assertThat(result.column(0)).isInstanceOf(Vector.class);
        assertThat(result.column(1)).isInstanceOf(LazyColumn.class);
        assertThat(result.column(2)).isSameAs(result.column(3));
        assertThat(result.column(2).values()).containsExactly(4, 2);

        MaterializedBatch swapped = new Projection(List.of(Y, X), BINDINGS).apply(batch);
        assertThat(swapped.selection()).isSameAs(batch.selection());
        assertThat(swapped.column(0)).isSameAs(batch.column(1));
    }

    @Test
    void volatileCallsAreNeitherSharedNorFolded() {
        Expr random = Expr.Call.of(Function.RANDOM, Type.DOUBLE);
        MaterializedBatch result = new Projection(List.of(random, random), BINDINGS).apply(batch(upTo(8)));
        assertThat(result.column(0).values())
                .doesNotHaveDuplicates()
                .isNotEqualTo(result.column(1).values());
        assertThat(Constants.fold(random)).isEqualTo(random);
        assertThat(Effects.isVolatile(test(Function.IS_NULL, random))).isTrue();
    }

    @Test
    void foldingLeavesErrorsParametersAndTheClock() {
        Expr withParameter = arithmetic(Function.ADD, new Expr.Parameter(0, Type.INTEGER), number(1));
        Expr now = Expr.Call.of(Function.LOCAL_TIMESTAMP, Type.TIMESTAMP);
        for (Expr kept : List.of(arithmetic(Function.DIVIDE, number(1), number(0)), withParameter, now)) {
            assertThat(Constants.fold(kept)).isEqualTo(kept);
        }
        assertThat(Constants.fold(arithmetic(Function.DIVIDE, number(7), number(2))))
                .isEqualTo(number(3));
        assertThat(Constants.evaluate(withParameter, BINDINGS)).isEqualTo(8);
        assertThat(Constants.evaluate(Expr.Call.of(Function.CAST, Type.DATE, now), BINDINGS))
                .isEqualTo(LocalDate.of(2024, 2, 29));
    }

    @Test
    void typesProveThatArithmeticCannotFail() {
        Expr price = new Expr.ColumnRef(0, Type.decimal(15, 2));
        Expr one = new Expr.Literal(new BigDecimal("1.00"), Type.decimal(16, 2));
        Expr rest = Expr.Call.of(Function.SUBTRACT, Type.decimal(16, 2), one, price);
        assertThat(Effects.canFail(Expr.Call.of(Function.MULTIPLY, Type.decimal(31, 4), price, rest)))
                .isFalse();
        assertThat(Effects.canFail(Expr.Call.of(Function.MULTIPLY, Type.decimal(30, 4), price, rest)))
                .isTrue();
        assertThat(Effects.canFail(arithmetic(Function.DIVIDE, X, number(2)))).isFalse();
        assertThat(Effects.canFail(arithmetic(Function.DIVIDE, X, number(-1)))).isTrue();
    }

    @Test
    void boundsOnOneColumnBecomeOneRange() {
        Expr scaled = Expr.Call.of(Function.CAST, Type.decimal(11, 1), X);
        Expr condition = test(
                Function.AND,
                test(Function.GREATER, scaled, new Expr.Literal(new BigDecimal("-2.5"), Type.decimal(11, 1))),
                test(Function.GREATER, new Expr.Parameter(0, Type.INTEGER), X));
        assertThat(Filters.compile(condition, BINDINGS))
                .extracting(RowFilter::range)
                .containsExactly(new ColumnRange(0, -2, 6));
        MaterializedBatch batch = batch(upTo(5));
        assertThat(select(condition, batch)).isSameAs(batch.selection());
    }

    @Test
    void aFilterThatMustStayInOrderNeverOvertakes() {
        Expr guarded = test(
                Function.AND,
                test(Function.NOT_EQUAL, X, number(0)),
                test(Function.GREATER, arithmetic(Function.DIVIDE, number(1000), X), number(500)));
        Conjunction conjunction = new Conjunction(Filters.compile(guarded, BINDINGS));
        for (int i = 0; i < 100; i++) {
            assertThat(conjunction.select(batch(upTo(1000))).count()).isEqualTo(1);
        }
    }

    @Test
    void aFilterThatDropsEverythingMovesAheadOfOneThatDropsNothing() {
        AtomicInteger calls = new AtomicInteger();
        RowFilter useless = (batch, kept) -> {
            calls.incrementAndGet();
            return batch.rowCount();
        };
        Conjunction conjunction = new Conjunction(List.of(useless, (batch, kept) -> 0));
        MaterializedBatch batch = batch(upTo(100_000));
        for (int i = 0; i < 200; i++) {
            assertThat(conjunction.select(batch).count()).isZero();
        }
        assertThat(calls.get()).isLessThan(100);
    }

    @Test
    void aTentativeConditionKeepsABatchThatRaises() {
        Expr condition =
                test(Function.TENTATIVE, test(Function.EQUAL, arithmetic(Function.DIVIDE, number(4), X), number(2)));
        MaterializedBatch batch = batch(upTo(5));
        assertThat(Effects.canFail(condition)).isFalse();
        assertThat(select(condition, batch).count()).isEqualTo(5);
        assertThat(select(condition, batch.select(SelectionVector.range(1, 4))).count())
                .isEqualTo(1);
    }

    @Test
    void aSubqueryMayHaveOneRow() {
        Projection projection = new Projection(List.of(arithmetic(Function.SINGLE_ROW, X, Y)), BINDINGS);
        assertThat(projection.apply(batch(upTo(2), upTo(2))).column(0).values()).containsExactly(0, 1);
        assertThatThrownBy(() -> projection.apply(batch(upTo(3), upTo(3)))).hasMessageContaining("more than one row");
    }

    @Test
    void longChainsAndListsWork() {
        Expr chain = test(Function.EQUAL, X, number(0));
        for (int i = 1; i < 5000; i++) {
            chain = test(Function.OR, chain, test(Function.EQUAL, X, number(2 * i)));
        }
        List<Expr> operands = new ArrayList<>(List.of(X));
        IntStream.range(0, 100_000).forEach(i -> operands.add(number(i * 200)));
        MaterializedBatch batch = batch(upTo(1000));
        assertThat(select(Constants.fold(chain), batch).count()).isEqualTo(500);
        assertThat(select(new Expr.Call(Function.IN, operands, Type.BOOLEAN), batch)
                        .count())
                .isEqualTo(5);
    }
}
