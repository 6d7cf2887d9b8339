package dev.tufa.exec.library;

import static dev.tufa.exec.library.ItemScratch.with;

import dev.tufa.exec.column.Items;
import dev.tufa.exec.column.ListColumns;
import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.Signature;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The functions that make arrays. */
public final class ArrayFunctions implements FunctionSet {
    private static final UnaryOperator<Type> SAME = UnaryOperator.identity();

    @Override
    public void declare(Declarations functions) {
        functions
                .named("list_value")
                .generic(
                        "ANY, ...",
                        arguments -> ItemTypes.alike("E".repeat(arguments.size()), SAME)
                                .resolve(arguments))
                .acceptsNulls()
                .neverFails()
                .kernel(ArrayFunctions::construct);
        declareJoins(functions);
        declareEdits(functions);
        declareOrders(functions);
        functions
                .named("array_slice", "list_slice")
                .generic("ARRAY, BIGINT, BIGINT", ItemTypes.alike("AII", SAME))
                .neverFails()
                .appending(with((scratch, row, out) -> slice(scratch, row, true, out)));
        functions
                .named("operator [:]")
                .generic("ARRAY, BIGINT, BIGINT", ItemTypes.alike("AII", SAME))
                .neverFails()
                .appending(with((scratch, row, out) -> slice(scratch, row, false, out)));
        functions
                .named("flatten")
                .generic("ARRAY ARRAY", arguments -> {
                    Signature signature =
                            ItemTypes.one(Kind.LIST, Type::element, 0).resolve(arguments);
                    return signature != null && signature.result().kind() == Kind.LIST ? signature : null;
                })
                .neverFails()
                .appending(with(ArrayFunctions::flatten));
    }

    private static void declareJoins(Declarations functions) {
        functions
                .named("array_cat", "array_concat", "list_concat", "list_cat")
                .generic("ARRAY, ARRAY", ItemTypes.alike("AA", SAME))
                .acceptsNulls()
                .neverFails()
                .appending(with(ArrayFunctions::concatenate));
        functions
                .named("array_append", "list_append")
                .generic("ARRAY, ANY", ItemTypes.alike("AE", SAME))
                .acceptsNulls()
                .neverFails()
                .appending(with((scratch, row, out) -> {
                    scratch.addAll(scratch.items(row, 0));
                    scratch.add(row, 1);
                    scratch.packer.finish(out);
                }));
        functions
                .named("array_prepend", "list_prepend")
                .generic("ANY, ARRAY", ItemTypes.alike("EA", SAME))
                .acceptsNulls()
                .neverFails()
                .appending(with((scratch, row, out) -> {
                    scratch.add(row, 0);
                    scratch.addAll(scratch.items(row, 1));
                    scratch.packer.finish(out);
                }));
    }

    private static void declareEdits(Declarations functions) {
        functions
                .named("array_remove")
                .generic("ARRAY, ANY", ItemTypes.alike("AE", SAME))
                .acceptsNulls()
                .neverFails()
                .appending(with(ArrayFunctions::replace));
        functions
                .named("array_replace")
                .generic("ARRAY, ANY, ANY", ItemTypes.alike("AEE", SAME))
                .acceptsNulls()
                .neverFails()
                .appending(with(ArrayFunctions::replace));
        functions
                .named("list_distinct", "array_distinct")
                .generic("ARRAY", ItemTypes.alike("A", SAME))
                .neverFails()
                .appending(with(ArrayFunctions::distinct));
    }

    private static void declareOrders(Declarations functions) {
        functions
                .named("list_sort", "array_sort")
                .generic("ARRAY, VARCHAR, VARCHAR", ItemTypes.one(Kind.LIST, SAME, 0, Type.VARCHAR, Type.VARCHAR))
                .safeWhen(arguments -> arguments.size() == 1)
                .appending(with(ArrayFunctions::sort));
        functions
                .named("array_reverse", "list_reverse")
                .generic("ARRAY", ItemTypes.alike("A", SAME))
                .neverFails()
                .appending(with((scratch, row, out) -> {
                    Items items = scratch.items(row, 0);
                    for (int item = items.size() - 1; item >= 0; item--) {
                        scratch.add(items, item);
                    }
                    scratch.packer.finish(out);
                }));
    }

    /** Packs the arguments as the elements of an array or the fields of a row. */
    static Kernel construct(Invocation call) {
        Packer packer = new Packer();
        return (items, count, out) -> {
            if (Arrays.stream(items).allMatch(item -> ListColumns.isPlainWord(item.type()))) {
                ListColumns.packWords(items, count, call.type(), out);
                return;
            }
            out.clear(call.type());
            packer.clear(); // a batch that failed may have left items behind
            for (int row = 0; row < count; row++) {
                for (Vector item : items) {
                    packer.add(item, row);
                }
                packer.finish(out);
                TextBuffer.checkSize(out.bytes().length / 2); // the array doubles as it grows
            }
        };
    }

    private static void concatenate(ItemScratch scratch, Row row, Vector out) {
        if (row.isNull(0) && row.isNull(1)) {
            out.appendNull();
            return;
        }
        scratch.addAll(scratch.items(row, 0));
        scratch.addAll(scratch.items(row, 1));
        scratch.packer.finish(out);
    }

    /** Replaces each element that equals the second argument with the third, or drops it if there is none. */
    private static void replace(ItemScratch scratch, Row row, Vector out) {
        if (row.isNull(0)) {
            out.appendNull();
            return;
        }
        Items items = scratch.items(row, 0);
        Items sought = scratch.single(row, 1);
        for (int item = 0; item < items.size(); item++) {
            if (items.compare(item, sought, 0) != 0) {
                scratch.add(items, item);
            } else if (row.count() > 2) {
                scratch.add(row, 2);
            }
        }
        scratch.packer.finish(out);
    }

    private static void slice(ItemScratch scratch, Row row, boolean countsBack, Vector out) {
        Items items = scratch.items(row, 0);
        long shift = countsBack ? items.size() + 1L : 0;
        long first = Math.max(1, row.word(1) < 0 ? row.word(1) + shift : row.word(1));
        long last = Math.min(items.size(), row.word(2) < 0 ? row.word(2) + shift : row.word(2));
        if (first <= last) {
            scratch.packer.addAll(items, (int) first - 1, (int) last);
        }
        scratch.packer.finish(out);
    }

    private static void flatten(ItemScratch scratch, Row row, Vector out) {
        Items lists = scratch.items(row, 0);
        for (int list = 0; list < lists.size(); list++) {
            scratch.addAll(scratch.child(0, lists, list));
        }
        scratch.packer.finish(out);
    }

    /** Keeps the first of each value, and no NULL. */
    private static void distinct(ItemScratch scratch, Row row, Vector out) {
        Items items = scratch.items(row, 0);
        Set<Integer> seen = new java.util.TreeSet<>((left, right) -> items.compare(left, items, right));
        for (int item = 0; item < items.size(); item++) {
            if (!items.isNull(item) && seen.add(item)) {
                scratch.add(items, item);
            }
        }
        scratch.packer.finish(out);
    }

    private static void sort(ItemScratch scratch, Row row, Vector out) {
        Items items = scratch.items(row, 0);
        Comparator<Integer> ascending = (left, right) -> items.compare(left, items, right);
        Comparator<Integer> nullsLast = Comparator.comparing(items::isNull);
        Comparator<Integer> order = (isOption(row, 2, "NULLS FIRST", "NULLS LAST") ? nullsLast.reversed() : nullsLast)
                .thenComparing(isOption(row, 1, "DESC", "ASC") ? ascending.reversed() : ascending);
        IntStream.range(0, items.size()).boxed().sorted(order).forEachOrdered(item -> scratch.add(items, item));
        scratch.packer.finish(out);
    }

    private static boolean isOption(Row row, int index, String option, String usual) {
        String given = row.text(index, usual);
        if (!given.equalsIgnoreCase(option) && !given.equalsIgnoreCase(usual)) {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, "give '" + usual + "' or '" + option + "'");
        }
        return given.equalsIgnoreCase(option);
    }
}
