package dev.tufa.adapter.parquet;

import static java.util.Objects.requireNonNull;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;

import dev.tufa.adapter.file.Damage;
import dev.tufa.adapter.file.UniqueNames;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/**
 * A file's columns, from the footer's flat list of schema elements. Every type allows NULL.
 *
 * @param leafCount how many column chunks a row group has
 */
record FileSchema(Schema schema, List<Node> columns, int leafCount) {
    private static final int MAX_DEPTH = 100;

    /** An element with its children, and the number of the first leaf at or after it. */
    private record Tree(SchemaElement element, List<Tree> children, int leaf) {
        boolean isRepeated() {
            return element.getRepetition_type() == FieldRepetitionType.REPEATED;
        }

        boolean isLeaf() {
            return children.isEmpty() && element.isSetType();
        }

        boolean is(LogicalType._Fields logical) {
            return element.isSetLogicalType() && element.getLogicalType().getSetField() == logical;
        }

        boolean is(ConvertedType converted) {
            return element.getConverted_type() == converted;
        }
    }

    static FileSchema of(List<SchemaElement> elements, ReadOptions options) {
        Parser parser = new Parser(elements.iterator(), options);
        Tree root = parser.tree(0);
        if (parser.elements.hasNext() || root.children.isEmpty()) {
            throw Damage.of("the schema is malformed");
        }
        List<Node> columns = root.children.stream().map(parser::column).toList();
        return new FileSchema(new Schema(fields(root, columns)), columns, parser.leaves);
    }

    private static List<Field> fields(Tree group, List<Node> nodes) {
        List<String> names = UniqueNames.of(
                group.children.stream().map(child -> child.element.getName()).toList());
        return IntStream.range(0, nodes.size())
                .mapToObj(i -> new Field(names.get(i), nodes.get(i).type()))
                .toList();
    }

    private static final class Parser {
        final Iterator<SchemaElement> elements;
        private final ReadOptions options;
        int leaves;

        Parser(Iterator<SchemaElement> elements, ReadOptions options) {
            this.elements = elements;
            this.options = options;
        }

        Tree tree(int depth) {
            if (!elements.hasNext()) {
                throw Damage.of("the schema is malformed");
            } else if (depth > MAX_DEPTH) {
                throw TufaException.unsupported("a Parquet schema of over " + MAX_DEPTH + " levels");
            }
            Tree tree = new Tree(elements.next(), new ArrayList<>(), leaves);
            while (tree.children.size() < tree.element.getNum_children()) {
                tree.children.add(tree(depth + 1));
            }
            leaves += tree.isLeaf() ? 1 : 0;
            return tree;
        }

        Node column(Tree tree) {
            try {
                return field(tree, Node.Depth.TOP);
            } catch (TufaException e) {
                if (e.state() != SqlState.FEATURE_NOT_SUPPORTED) {
                    throw e;
                }
                return new Node.Unreadable(requireNonNull(e.getMessage()));
            }
        }

        /** A repeated field that no annotation explains is a list. */
        private Node field(Tree tree, Node.Depth parent) {
            if (!tree.element.isSetRepetition_type()) {
                throw Damage.of("the field \"" + tree.element.getName() + "\" has no repetition");
            }
            return switch (tree.element.getRepetition_type()) {
                case REQUIRED -> value(tree, parent);
                case OPTIONAL -> value(tree, parent.optional());
                case REPEATED -> list(value(tree, parent.repeated()), parent);
            };
        }

        /** Returns the node for one value of a field, whatever the field's own repetition. */
        private Node value(Tree tree, Node.Depth depth) {
            if (tree.isLeaf()) {
                return leaf(tree, depth);
            } else if (tree.is(LogicalType._Fields.VARIANT)) {
                throw TufaException.unsupported("the Parquet type VARIANT");
            } else if (tree.children.size() != 1 || !tree.children.get(0).isRepeated()) {
                return struct(tree, depth);
            }
            Tree repeated = tree.children.get(0);
            if (tree.is(LogicalType._Fields.LIST) || tree.is(ConvertedType.LIST)) {
                return list(
                        isElement(repeated, tree)
                                ? value(repeated, depth.repeated())
                                : field(repeated.children.get(0), depth.repeated()),
                        depth);
            }
            boolean isMap = tree.is(LogicalType._Fields.MAP)
                    || tree.is(ConvertedType.MAP)
                    || tree.is(ConvertedType.MAP_KEY_VALUE);
            return isMap ? map(repeated, depth) : struct(tree, depth);
        }

        /** Whether a list has the old layout of two levels, in which the repeated field is itself the element. */
        private static boolean isElement(Tree repeated, Tree list) {
            String name = repeated.element.getName();
            return repeated.children.size() != 1
                    || repeated.children.get(0).isRepeated()
                    || name.equals("array")
                    || name.equals(list.element.getName() + "_tuple");
        }

        private Node leaf(Tree tree, Node.Depth depth) {
            SchemaElement element = tree.element;
            if (element.getType() == FIXED_LEN_BYTE_ARRAY && element.getType_length() < 1) {
                throw Damage.of("the field \"" + element.getName() + "\" has no length");
            }
            return new Node.Leaf(tree.leaf, element, LeafTypes.conversion(element, options), depth);
        }

        private static Node list(Node element, Node.Depth depth) {
            return new Node.Sequence(Type.list(element.type()), element, depth);
        }

        /** A map of keys alone is a list of them. */
        private Node map(Tree entries, Node.Depth depth) {
            Node.Struct entry = struct(entries, depth.repeated());
            return switch (entry.fields().size()) {
                case 1 -> list(entry.fields().get(0), depth);
                case 2 ->
                    new Node.Sequence(
                            Type.map(entry.type().child(0), entry.type().child(1)), entry, depth);
                default -> throw TufaException.unsupported("a Parquet map whose entries have over two fields");
            };
        }

        private Node.Struct struct(Tree tree, Node.Depth depth) {
            if (tree.children.isEmpty()) {
                throw TufaException.unsupported("a Parquet group without fields");
            }
            List<Node> nodes = new ArrayList<>();
            for (Tree child : tree.children) {
                nodes.add(field(child, depth));
            }
            return new Node.Struct(Type.struct(fields(tree, nodes)), nodes, depth);
        }
    }
}
