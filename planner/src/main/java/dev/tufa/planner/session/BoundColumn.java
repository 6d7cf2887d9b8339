package dev.tufa.planner.session;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.expression.Projection;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes one column of a bulk insert for many entries at once. Entries whose types agree are computed together. */
final class BoundColumn {
    private final int[] parameters;
    private final BoundRow row;
    private final Supplier<Expr> planForRow;
    private final Map<List<@Nullable Object>, Variant> variants = new HashMap<>();
    private final List<Variant> used = new ArrayList<>();
    private final Vector gathered;
    private final Vector scratch = new Vector();
    private @Nullable Variant recent;
    private int[] positions = {};
    private int rowCount;

    /**
     * Makes a column without rows.
     *
     * @param parameters those that it reads
     * @param planForRow gives its expression for the types that the row has now
     */
    BoundColumn(Type type, BitSet parameters, BoundRow row, Supplier<Expr> planForRow) {
        this.parameters = parameters.stream().toArray();
        this.row = row;
        this.planForRow = planForRow;
        this.gathered = new Vector(type.withNullable(true));
    }

    static BitSet parametersOf(Expr expr) {
        BitSet read = new BitSet();
        if (expr instanceof Expr.Parameter parameter) {
            read.set(parameter.index());
        }
        expr.operands().forEach(operand -> read.or(parametersOf(operand)));
        return read;
    }

    /** Whether columns can stand in for an expression's parameters, which they cannot in the list of an IN. */
    static boolean canCompute(Expr expr) {
        return !(expr instanceof Expr.Call call && call.function() == dev.tufa.exec.plan.Function.IN)
                && expr.operands().stream().allMatch(BoundColumn::canCompute);
    }

    /** Takes the values that the row has now. */
    void addRow() {
        Variant variant = recent;
        if (variant == null || !variant.suitsRow()) {
            List<@Nullable Object> types = new ArrayList<>(parameters.length);
            for (int parameter : parameters) {
                types.add(row.type(parameter));
            }
            variant = variants.computeIfAbsent(types, key -> new Variant(key, planForRow.get()));
            recent = variant;
        }
        variant.add(rowCount++);
    }

    /** Returns the values of the rows added since the last call, in a vector that is borrowed until the next. */
    Vector compute() {
        Vector values = used.size() == 1 ? used.get(0).compute() : interleave();
        used.forEach(variant -> variant.count = 0);
        used.clear();
        rowCount = 0;
        return values;
    }

    private Vector interleave() {
        gathered.clear(gathered.type());
        positions = Ints.ensureCapacity(positions, rowCount, 0);
        for (Variant variant : used) {
            for (int i = 0; i < variant.count; i++) {
                positions[variant.rows[i]] = gathered.count() + i;
            }
            gathered.append(variant.compute());
        }
        return gathered.read(SelectionVector.borrow(positions, rowCount), scratch);
    }

    /** The rows whose parameters have the same types. */
    private final class Variant {
        private final List<@Nullable Object> types;
        private final List<Expr.Parameter> inputs = new ArrayList<>();
        private final Vector[] values;
        private final Schema schema;
        private final Projection projection;
        private final Vector result = new Vector();
        private int[] rows = {};
        private int count;

        Variant(List<@Nullable Object> types, Expr cell) {
            this.types = types;
            this.projection = new Projection(List.of(overColumns(cell)), row.bindings());
            this.schema =
                    Schema.unnamed(Lists.transform(inputs, input -> input.type().withNullable(true)));
            this.values = schema.types().stream().map(Vector::new).toArray(Vector[]::new);
        }

        private Expr overColumns(Expr expr) {
            if (expr instanceof Expr.Parameter parameter) {
                inputs.add(parameter);
                return new Expr.ColumnRef(inputs.size() - 1, parameter.type().withNullable(true));
            }
            return expr instanceof Expr.Call call
                    ? call.withOperands(
                            call.operands().stream().map(this::overColumns).toList())
                    : expr;
        }

        boolean suitsRow() {
            for (int i = 0; i < parameters.length; i++) {
                if (!Objects.equals(types.get(i), row.type(parameters[i]))) {
                    return false;
                }
            }
            return true;
        }

        void add(int rowNumber) {
            if (count == 0) {
                used.add(this);
                Arrays.stream(values).forEach(vector -> vector.clear(vector.type()));
            }
            rows = Ints.ensureCapacity(rows, count + 1, count);
            rows[count++] = rowNumber;
            for (int i = 0; i < values.length; i++) {
                Object value = Constants.evaluate(inputs.get(i), row.bindings());
                values[i].appendPhysical(Cells.toPhysical(values[i].type(), value));
            }
        }

        Vector compute() {
            return projection
                    .apply(MaterializedBatch.borrowing(schema, values, count))
                    .read(0, result);
        }
    }
}
