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

    private Nesting(Type type, Type source, int count) {
        this.type = type;
        this.offsets = new int[count + 1];
        this.children = new Vector[type.children().size()];
        Arrays.setAll(children, i -> new Vector(childType(source, i)));
    }

    /** Takes packed values apart, and throws if one holds a NULL where {@code type} allows none. */
    public static Nesting split(Type type, Vector values) {
        // The bytes are packed for the vector's own type, of which only the physical form need agree.
        Type source = values.count() == 0 ? type : values.type();
        Nesting parts = new Nesting(type, source, values.count());
        Items items = new Items(source);
        Items entry = type.kind() == Kind.MAP ? new Items(source.element()) : null;
        for (int row = 0; row < values.count(); row++) {
            items.open(values, row);
            if (type.kind() == Kind.STRUCT) {
                parts.addFields(items);
            } else {
                parts.addElements(items, entry);
            }
            parts.offsets[row + 1] = parts.children[0].count();
        }
        return parts;
    }

    /** Returns the type of a child's column, which for a struct must allow the NULLs under a NULL parent. */
    public static Type childType(Type type, int index) {
        return type.kind() == Kind.STRUCT ? type.child(index).withNullable(true) : type.child(index);
    }

    private void addFields(Items fields) {
        for (int child = 0; child < children.length; child++) {
            if (fields.size() == 0) {
                children[child].appendNull();
            } else {
                addChild(child, fields, child);
            }
        }
    }

    private void addElements(Items elements, @Nullable Items entry) {
        for (int item = 0; item < elements.size(); item++) {
            if (entry == null) {
                addChild(0, elements, item);
            } else {
                addFields(entry.open(elements, item));
            }
        }
    }

    private void addChild(int child, Items items, int item) {
        if (items.isNull(item)) {
            Cells.checkNullAllowed(type.child(child));
        }
        items.appendTo(item, children[child]);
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
        int[] ends = offsets == null ? null : Arrays.copyOfRange(offsets, 1, count + 1);
        Vector[] values = new Vector[children.length];
        Arrays.setAll(values, i -> children[i].readAll(new Vector()));
        Vector packed = new Vector(type);
        pack(count, ends, values, packed);
        if (nulls != null) {
            System.arraycopy(nulls, 0, packed.writableNulls(), 0, count);
        }
        return packed;
    }

    /**
     * Appends values made of the children's, from their first position on.
     *
     * @param ends the child position at which each row ends; null for a struct
     */
    public static void pack(int count, int @Nullable [] ends, Vector[] children, Vector out) {
        boolean isMap = out.type().kind() == Kind.MAP;
        Packer packer = new Packer();
        for (int row = 0, position = 0; row < count; row++) {
            for (int end = ends == null ? row + 1 : ends[row]; position < end; position++) {
                if (isMap) {
                    packer.addStruct();
                }
                for (Vector child : children) {
                    packer.add(child, position);
                }
            }
            packer.finish(out);
        }
    }
}
