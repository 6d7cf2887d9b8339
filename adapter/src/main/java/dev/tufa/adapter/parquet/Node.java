package dev.tufa.adapter.parquet;

import dev.tufa.adapter.parquet.page.Layout;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.apache.parquet.format.SchemaElement;

/** A column, or a part of a nested one, with the levels that tell its values from NULLs and from its neighbours'. */
sealed interface Node {
    Type type();

    Depth depth();

    /** Returns the leaves at and below this node, in the file's order. */
    List<Leaf> leaves();

    /**
     * Where a node lies among the levels of any leaf below it.
     *
     * @param repetition how many repeated fields enclose it
     * @param exists the least definition level at which the innermost of those has an element
     * @param defined the least definition level at which the node is not NULL
     */
    record Depth(int repetition, int exists, int defined) {
        static final Depth TOP = new Depth(0, 0, 0);

        Depth optional() {
            return new Depth(repetition, exists, defined + 1);
        }

        Depth repeated() {
            return new Depth(repetition + 1, defined + 1, defined + 1);
        }

        /** Whether an entry with these levels starts a new value of the node, which may be NULL. */
        boolean starts(int repetitionLevel, int definitionLevel) {
            return repetitionLevel <= repetition && definitionLevel >= exists;
        }
    }

    /**
     * Values that have a column chunk of their own.
     *
     * @param index the chunk's place in a row group
     */
    record Leaf(int index, SchemaElement element, Conversion conversion, Depth depth) implements Node {
        @Override
        public Type type() {
            return conversion.type();
        }

        @Override
        public List<Leaf> leaves() {
            return List.of(this);
        }

        Layout layout() {
            return new Layout(element.getType(), element.getType_length(), depth.repetition, depth.defined);
        }
    }

    /** A row of fields, or an entry of a map. */
    record Struct(Type type, List<Node> fields, Depth depth) implements Node {
        @Override
        public List<Leaf> leaves() {
            return fields.stream().flatMap(field -> field.leaves().stream()).toList();
        }
    }

    /** A list, or a map whose element is a struct of key and value. */
    record Sequence(Type type, Node element, Depth depth) implements Node {
        @Override
        public List<Leaf> leaves() {
            return element.leaves();
        }
    }

    /**
     * A column that cannot be read. It has a type all the same, so that a query may use the file's other columns.
     *
     * @param refusal the message for a query that needs it
     */
    record Unreadable(String refusal) implements Node {
        @Override
        public Type type() {
            return Type.VARBINARY;
        }

        @Override
        public Depth depth() {
            return Depth.TOP;
        }

        @Override
        public List<Leaf> leaves() {
            return List.of();
        }
    }
}
