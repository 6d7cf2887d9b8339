package dev.tufa.exec.backend;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.ColumnBuilder;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** Collects values in a vector, so that the encoding is chosen once all of them are known. */
final class StagingBuilder implements ColumnBuilder {
    private static final byte[] NO_BYTES = {};

    private final Type type;
    private final ColumnEncoder encoder;
    private @Nullable Vector staged;
    private @Nullable Vector scratch;
    private int finishedCount;

    StagingBuilder(Type type, ColumnEncoder encoder) {
        this.type = type;
        this.encoder = encoder;
        this.staged = new Vector(type);
    }

    private Vector staged() {
        checkState(staged != null, "the builder is finished");
        return staged;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public int count() {
        return staged == null ? finishedCount : staged.count();
    }

    @Override
    public void expect(int rows) {
        Vector values = staged();
        if (values.count() > 0) {
            return;
        }
        if (type.kind().isBytes()) {
            values.resetSpans(type, rows, NO_BYTES);
        } else {
            values.resetWords(type, rows);
        }
        values.clear(type);
    }

    @Override
    public void appendPhysical(@Nullable Object cell) {
        staged().appendPhysical(Cells.checkForm(type, cell));
    }

    @Override
    public void appendTake(Column source, SelectionVector rows) {
        if (scratch == null) {
            scratch = new Vector();
        }
        if (source instanceof Vector) {
            // A vector's arrays run past its count, so a bad position would otherwise read a stale value.
            rows.checkWithin(source.count());
        }
        Vector values = source.read(rows, scratch);
        ColumnEncoder.checkForm(type, values);
        staged().append(values);
    }

    @Override
    public Column finish() {
        Vector values = staged();
        finishedCount = values.count();
        staged = null;
        scratch = null;
        return encoder.encode(type, values);
    }
}
