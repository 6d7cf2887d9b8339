package dev.tufa.exec.column;

import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A nested column taken apart: one column for each child of its type, and the range of child positions that each row
 * covers. A struct's row covers exactly its own position, and a NULL struct has NULL in every child.
 */
public final class Nesting {
    private final Type type;
    private final int[] offsets;
    private final Vector[] children;

    private Nesting(Type type, int count) {
        this.type = type;
        this.offsets = new int[count + 1];
        this.children = new Vector[type.children().size()];
        Arrays.setAll(children, i -> new Vector(childType(type, i)));
    }

    /** Takes boxed cells apart, and throws if one holds a NULL where {@code type} allows none. */
    public static Nesting split(Type type, Vector values) {
        Nesting parts = new Nesting(type, values.count());
        for (int row = 0; row < values.count(); row++) {
            parts.add((List<?>) values.at(row));
            parts.offsets[row + 1] = parts.children[0].count();
        }
        return parts;
    }

    /** Returns the type of a child's column, which for a struct must allow the NULLs under a NULL parent. */
    public static Type childType(Type type, int index) {
        return type.kind() == Kind.STRUCT ? type.child(index).withNullable(true) : type.child(index);
    }

    private void add(@Nullable List<?> items) {
        if (type.kind() == Kind.STRUCT) {
            for (int child = 0; child < children.length; child++) {
                if (items == null) {
                    children[child].appendNull();
                } else {
                    addChild(child, items.get(child));
                }
            }
        } else if (items != null) {
            for (Object item : items) {
                for (int child = 0; child < children.length; child++) {
                    addChild(child, type.kind() == Kind.LIST ? item : ((List<?>) item).get(child));
                }
            }
        }
    }

    private void addChild(int child, @Nullable Object cell) {
        if (cell == null) {
            Cells.checkNullAllowed(type.child(child));
        }
        children[child].appendPhysical(cell);
    }

    public int[] offsets() {
        return offsets;
    }

    public Vector child(int index) {
        return children[index];
    }

    /** Puts together the boxed cell that covers the child positions from {@code from} up to {@code to}. */
    public static List<@Nullable Object> cell(Kind kind, Column[] children, int from, int to) {
        if (kind == Kind.STRUCT) {
            return across(children, from);
        }
        return Cells.listOf(to - from, i -> kind == Kind.LIST ? children[0].at(from + i) : across(children, from + i));
    }

    private static List<@Nullable Object> across(Column[] children, int position) {
        return Cells.listOf(children.length, child -> children[child].at(position));
    }

    /** The reverse of {@link #split}. Only a struct has no offsets. */
    public static Vector join(
            Type type, int count, boolean @Nullable [] nulls, int @Nullable [] offsets, Column[] children) {
        Vector cells = new Vector(type);
        for (int row = 0; row < count; row++) {
            int from = offsets == null ? row : offsets[row];
            int to = offsets == null ? row + 1 : offsets[row + 1];
            cells.appendPhysical(nulls != null && nulls[row] ? null : cell(type.kind(), children, from, to));
        }
        return cells;
    }
}
