package dev.tufa.exec.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compares projections, filters and folding with {@link Reference}, on seeded expressions and batches. */
class RandomExpressionTest {
    private static final int SEEDS = Integer.getInteger("tufa.seeds", 1500);
    private static final int BATCHES = 4;

    @Test
    void projectionsAgreeWithTheReference() {
        forEachSeed(sql -> {
            List<Expr> outputs = List.of(sql.any(3), sql.any(2), sql.any(0));
            Projection projection = new Projection(outputs, sql.bindings());
            forEachBatch(sql, batch -> checkProjection(projection, outputs, batch, sql.bindings(), true));
        });
    }

    @Test
    void foldingKeepsEveryValue() {
        forEachSeed(sql -> {
            Expr expr = sql.any(3);
            Projection folded = new Projection(List.of(Constants.fold(expr)), sql.bindings());
            forEachBatch(sql, batch -> checkProjection(folded, List.of(expr), batch, sql.bindings(), false));
        });
    }

    @Test
    void filtersKeepTheRowsThatAreTrue() {
        forEachSeed(sql -> {
            Expr condition = sql.expr(Type.BOOLEAN, 3);
            List<RowFilter> filters = Filters.compile(condition, sql.bindings());
            Conjunction conjunction = new Conjunction(filters);
            forEachBatch(sql, batch -> {
                List<@Nullable Object> truths = expected(condition, batch, sql.bindings());
                if (truths != null) {
                    List<Integer> positions = IntStream.range(0, batch.rowCount())
                            .filter(row -> Objects.equals(truths.get(row), true))
                            .mapToObj(batch.selection()::position)
                            .toList();
                    SelectionVector kept = conjunction.select(batch);
                    assertThat(IntStream.range(0, kept.count())
                                    .map(kept::position)
                                    .boxed()
                                    .toList())
                            .as("%s", condition)
                            .isEqualTo(positions);
                    filters.forEach(filter -> checkRange(filter.range(), batch.select(kept)));
                }
            });
        });
    }

    private static void checkRange(@Nullable ColumnRange range, MaterializedBatch passing) {
        if (range != null) {
            Vector values = passing.read(range.column(), new Vector());
            for (int row = 0; row < values.count(); row++) {
                assertThat(values.words()[row]).isBetween(range.low(), range.high());
            }
        }
    }

    private static void checkProjection(
            Projection projection, List<Expr> outputs, MaterializedBatch batch, Bindings bindings, boolean mustRaise) {
        List<List<@Nullable Object>> columns = new ArrayList<>();
        for (Expr output : outputs) {
            List<@Nullable Object> values = expected(output, batch, bindings);
            if (values == null) {
                assertThat(Effects.canFail(output)).as("%s", output).isTrue();
                if (mustRaise) {
                    assertThatThrownBy(() -> projection.apply(batch), "%s", output)
                            .isInstanceOf(TufaException.class);
                }
                return;
            }
            columns.add(values);
        }
        MaterializedBatch result = projection.apply(batch);
        for (int i = 0; i < outputs.size(); i++) {
            Vector actual = result.read(i, new Vector());
            assertThat(actual.values()).as("%s", outputs.get(i)).isEqualTo(columns.get(i));
            checkBounds(actual);
        }
    }

    /** Later kernels index arrays by these bounds, with the slots of NULLs too. */
    private static void checkBounds(Vector values) {
        if (values.dictionary() != null || (values.type().kind().isExactWord() && values.highs() == null)) {
            assertThat(Arrays.stream(values.words(), 0, values.count())
                            .allMatch(word -> word >= values.min() && word <= values.max()))
                    .isTrue();
        }
    }

    /** Returns the value of each selected row, or null if one of them raises an error. */
    private static @Nullable List<@Nullable Object> expected(Expr expr, MaterializedBatch batch, Bindings bindings) {
        List<@Nullable Object> values = new ArrayList<>();
        try {
            for (int row = 0; row < batch.rowCount(); row++) {
                List<@Nullable Object> cells = new ArrayList<>();
                for (int column = 0; column < batch.columnCount(); column++) {
                    cells.add(batch.column(column).value(batch.selection().position(row)));
                }
                values.add(new Reference(cells, bindings.parameters()).evaluate(expr));
            }
        } catch (Reference.Failure e) {
            return null;
        }
        return values;
    }

    private static void forEachSeed(Consumer<RandomSql> check) {
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                check.accept(new RandomSql(seed));
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
    }

    /** Shows the last batch many times, because a dictionary is evaluated only after enough rows have come. */
    private static void forEachBatch(RandomSql sql, Consumer<MaterializedBatch> check) {
        try (Owner owner = new Owner()) {
            for (int i = 0; i < BATCHES; i++) {
                MaterializedBatch batch = sql.batch(owner);
                for (int shown = 0; shown < (i == BATCHES - 1 ? 8 : 1); shown++) {
                    check.accept(batch);
                }
            }
        }
    }
}
