package dev.tufa.exec.registry;

import com.google.common.base.Ascii;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.Utf8;
import dev.tufa.exec.value.ValueFormatter;
import java.math.BigDecimal;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A view of one row's arguments, which are counted from 0. It moves on when the function returns. */
public final class Row {
    private static final int MOST_SHOWN = 60;

    private final Invocation call;
    private Vector[] in = {};
    private int position;

    Row(Invocation call) {
        this.call = call;
    }

    void moveTo(Vector[] arguments, int row) {
        in = arguments;
        position = row;
    }

    boolean hasNull() {
        for (Vector argument : in) {
            if (argument.isNull(position)) {
                return true;
            }
        }
        return false;
    }

    public Invocation call() {
        return call;
    }

    /** Returns how many arguments the call has. */
    public int count() {
        return in.length;
    }

    public boolean isNull(int index) {
        return in[index].isNull(position);
    }

    /** Returns the word of a fixed-width argument, such as an integer or a date's day. */
    public long word(int index) {
        return in[index].words()[position];
    }

    /** Returns the high word of a decimal or an interval. */
    public long high(int index) {
        return in[index].high(position);
    }

    /** Returns an optional argument's word. */
    public long word(int index, long absent) {
        return index < in.length ? word(index) : absent;
    }

    public double real(int index) {
        return Double.longBitsToDouble(word(index));
    }

    public String text(int index) {
        return Utf8.decode(bytes(index), start(index), end(index));
    }

    /** Returns an optional argument's text. */
    public String text(int index, String absent) {
        return index < in.length ? text(index) : absent;
    }

    /** Returns how many code points a text argument has. */
    public int length(int index) {
        return Utf8.length(bytes(index), start(index), end(index));
    }

    /** Returns an integer or a decimal. */
    public BigDecimal decimal(int index) {
        return Decimals.toBigDecimal(
                high(index), word(index), call.argumentType(index).scale());
    }

    /** Returns the array that holds a text argument, from {@link #start} to {@link #end}. */
    public byte[] bytes(int index) {
        return in[index].bytes();
    }

    public int start(int index) {
        return in[index].starts()[position];
    }

    public int end(int index) {
        return in[index].ends()[position];
    }

    /** Returns all of an argument's values, of which this row's is at {@link #position}. */
    public Vector vector(int index) {
        return in[index];
    }

    public int position() {
        return position;
    }

    /** Returns an argument's boxed physical cell. */
    public @Nullable Object cell(int index) {
        return in[index].at(position);
    }

    /** Returns an argument's logical value (see {@code Cells}). */
    public @Nullable Object value(int index) {
        return Cells.toLogical(call.argumentType(index), cell(index));
    }

    /** Returns an error that shows this call with its values, and then the problem. */
    public TufaException error(SqlState state, String problem) {
        return new TufaException(state, this + ": " + problem);
    }

    /** Returns the error for a result that does not fit its type. */
    public TufaException outOfRange() {
        return Ranges.exceeded(toString(), call.type());
    }

    @Override
    public String toString() {
        StringJoiner shown = new StringJoiner(", ", call.name() + "(", ")");
        for (int i = 0; i < in.length; i++) {
            shown.add(isNull(i) ? "NULL" : show(i));
        }
        return shown.toString();
    }

    private String show(int index) {
        Type type = call.argumentType(index);
        if (type.kind() == Kind.VARCHAR) {
            return Utf8.quote(bytes(index), start(index), end(index));
        }
        String text = ValueFormatter.toText(type, in[index], position);
        return Ascii.truncate(text, MOST_SHOWN, "...");
    }
}
