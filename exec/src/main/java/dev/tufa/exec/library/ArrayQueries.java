package dev.tufa.exec.library;

import static dev.tufa.exec.library.ItemScratch.with;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Items;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.RowKernel;
import dev.tufa.exec.registry.Signature;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.Zone;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The functions that measure, search and print arrays. */
public final class ArrayQueries implements FunctionSet {

    @Override
    public void declare(Declarations functions) {
        declareSizes(functions);
        declareSearches(functions);
        functions
                .named("operator []")
                .generic("ARRAY, BIGINT", ItemTypes.alike("AI", Type::element))
                .neverFails()
                .appending(call -> {
                    Items items = new Items(call.argumentType(0));
                    return (row, out) -> items.appendItem(row.vector(0), row.position(), row.word(1) - 1, out);
                });
        functions
                .named("list_extract", "array_extract", "list_element")
                .generic("ARRAY, BIGINT", ItemTypes.alike("AI", Type::element))
                .neverFails()
                .appending(with((scratch, row, out) -> {
                    Items items = scratch.items(row, 0);
                    long item = row.word(1) < 0 ? row.word(1) + items.size() : row.word(1) - 1;
                    items.appendItem(row.vector(0), row.position(), item, out);
                }));
        functions
                .named("array_to_string")
                .generic(
                        "ARRAY, VARCHAR, VARCHAR",
                        ItemTypes.one(Kind.LIST, unused -> Type.VARCHAR, 1, Type.VARCHAR, Type.VARCHAR))
                .acceptsNulls()
                .readsStatement()
                .neverFails()
                .appending(ArrayQueries::joiner);
    }

    private static void declareSizes(Declarations functions) {
        functions
                .named("cardinality")
                .generic("ARRAY", ItemTypes.alike("A", array -> Type.INTEGER))
                .neverFails()
                .appending(with((scratch, row, out) -> out.appendWord(countLeaves(scratch.items(row, 0)))));
        functions
                .named("len", "length")
                .generic(
                        "ARRAY",
                        arguments -> arguments.size() == 1
                                        && arguments.get(0).type().kind() == Kind.LIST
                                ? ItemTypes.alike("A", array -> Type.INTEGER).resolve(arguments)
                                : null)
                .neverFails()
                .appending(with((scratch, row, out) ->
                        out.appendWord(scratch.items(row, 0).size())));
        functions
                .named("array_length")
                .generic("ARRAY", ItemTypes.alike("A", array -> Type.INTEGER))
                .neverFails()
                .appending(with((scratch, row, out) ->
                        out.appendWord(scratch.items(row, 0).size())));
        functions
                .named("array_length", "array_upper")
                .generic("ARRAY, BIGINT", ItemTypes.alike("AI", array -> Type.INTEGER))
                .neverFails()
                .appending(with(
                        (scratch, row, out) -> appendIfPositive(length(scratch.items(row, 0), row.word(1)), out)));
        functions
                .named("array_lower")
                .generic("ARRAY, BIGINT", ItemTypes.alike("AI", array -> Type.INTEGER))
                .neverFails()
                .appending(with((scratch, row, out) ->
                        appendIfPositive(Math.min(1, length(scratch.items(row, 0), row.word(1))), out)));
    }

    private static void declareSearches(Declarations functions) {
        functions
                .named("array_position", "list_position")
                .generic("ARRAY, ANY", ItemTypes.alike("AE", array -> Type.INTEGER))
                .acceptsNulls()
                .neverFails()
                .appending(with(ArrayQueries::position));
        functions
                .named("array_position")
                .generic("ARRAY, ANY, BIGINT", ItemTypes.alike("AEI", array -> Type.INTEGER))
                .acceptsNulls()
                .appending(with(ArrayQueries::position));
        functions
                .named("array_contains", "list_contains", "array_has", "list_has")
                .generic("ARRAY, ANY", ItemTypes.alike("AE", array -> Type.BOOLEAN))
                .neverFails()
                .appending(with((scratch, row, out) ->
                        out.appendWord(countFound(scratch.items(row, 0), scratch.single(row, 1)))));
        functions
                .named("@>")
                .generic("ARRAY, ARRAY", ArrayQueries::twoArrays)
                .neverFails()
                .appending(with((scratch, row, out) -> holdsAll(scratch.items(row, 0), scratch.items(row, 1), out)));
        functions
                .named("<@")
                .generic("ARRAY, ARRAY", ArrayQueries::twoArrays)
                .neverFails()
                .appending(with((scratch, row, out) -> holdsAll(scratch.items(row, 1), scratch.items(row, 0), out)));
        functions
                .named("&&")
                .generic("ARRAY, ARRAY", ArrayQueries::twoArrays)
                .neverFails()
                .appending(with((scratch, row, out) ->
                        out.appendWord(Math.min(1, countFound(scratch.items(row, 0), scratch.items(row, 1))))));
        for (String comparison : List.of("=", "<>", "<", "<=", ">", ">=")) {
            functions
                    .named(comparison + " any")
                    .generic("ANY, ARRAY", ItemTypes.alike("EA", array -> Type.BOOLEAN))
                    .acceptsNulls()
                    .neverFails()
                    .appending(with((scratch, row, out) -> any(comparison, scratch, row, out)));
        }
    }

    /** At least one must be an array for certain, since JSON has these operators too. Neither may hold arrays. */
    private static @Nullable Signature twoArrays(List<Expr> arguments) {
        Signature signature = ItemTypes.alike("AA", array -> Type.BOOLEAN).resolve(arguments);
        boolean fits = signature != null
                && !arguments.stream().allMatch(ItemTypes::isUntyped)
                && signature.parameters().get(0).element().kind() != Kind.LIST;
        return fits ? signature : null;
    }

    private static void appendIfPositive(long number, Vector out) {
        if (number > 0) {
            out.appendWord(number);
        } else {
            out.appendNull();
        }
    }

    private static boolean holdsArrays(Items items) {
        return items.type(0).kind() == Kind.LIST;
    }

    private static long countLeaves(Items items) {
        if (!holdsArrays(items)) {
            return items.size();
        }
        Items inner = new Items(items.type(0));
        long count = 0;
        for (int item = 0; item < items.size(); item++) {
            count += countLeaves(inner.open(items, item));
        }
        return count;
    }

    /** Returns the length of a dimension, going by each one's first element, or 0 if there is no such dimension. */
    private static long length(Items items, long dimension) {
        if (dimension <= 1 || items.size() == 0 || !holdsArrays(items)) {
            return dimension == 1 ? items.size() : 0;
        }
        return length(new Items(items.type(0)).open(items, 0), dimension - 1);
    }

    private static void position(ItemScratch scratch, Row row, Vector out) {
        if (row.count() > 2 && row.isNull(2)) {
            throw row.error(SqlState.NULL_VALUE_NOT_ALLOWED, "the first position must not be NULL");
        }
        int from = Ints.saturatedCast(Math.max(1, row.word(2, 1)) - 1);
        appendIfPositive(ItemScratch.find(scratch.items(row, 0), from, scratch.single(row, 1), 0) + 1L, out);
    }

    /** Returns how many of the sought items, NULLs aside, are among the others. */
    private static int countFound(Items items, Items sought) {
        int found = 0;
        for (int item = 0; item < sought.size(); item++) {
            found += !sought.isNull(item) && ItemScratch.find(items, 0, sought, item) >= 0 ? 1 : 0;
        }
        return found;
    }

    private static void holdsAll(Items items, Items sought, Vector out) {
        out.appendWord(countFound(items, sought) == sought.size() ? 1 : 0);
    }

    /** Computes {@code value comparison ANY (array)}, which is the OR of the comparisons with each element. */
    private static void any(String comparison, ItemScratch scratch, Row row, Vector out) {
        Items value = scratch.single(row, 0);
        Items items = scratch.items(row, 1);
        boolean unknown = row.isNull(1);
        for (int item = 0; item < items.size(); item++) {
            if (value.isNull(0) || items.isNull(item)) {
                unknown = true;
            } else if (comparison.indexOf("<=>".charAt(1 + Integer.signum(value.compare(0, items, item)))) >= 0) {
                out.appendWord(1);
                return;
            }
        }
        if (unknown) {
            out.appendNull();
        } else {
            out.appendWord(0);
        }
    }

    private static RowKernel.Body joiner(Invocation call) {
        ValueFormatter formatter =
                new ValueFormatter(new Zone(call.statement().start().getZone()));
        Items items = new Items(call.argumentType(0));
        return (row, out) -> {
            if (row.isNull(0) || row.isNull(1)) {
                out.appendNull();
                return;
            }
            StringJoiner text = new StringJoiner(row.text(1));
            String forNull = row.count() > 2 && !row.isNull(2) ? row.text(2) : null;
            join(items.open(row.vector(0), row.position()), forNull, formatter, text);
            out.appendPhysical(text.toString());
        };
    }

    private static void join(Items items, @Nullable String forNull, ValueFormatter formatter, StringJoiner text) {
        Type type = items.type(0);
        Vector values = new Vector(type);
        for (int item = 0; item < items.size(); item++) {
            items.appendTo(item, values);
            if (holdsArrays(items)) {
                join(new Items(type).open(items, item), forNull, formatter, text);
            } else if (!items.isNull(item)) {
                String value = formatter.text(type, values, item);
                text.add(type.kind() == Kind.BOOLEAN ? value.substring(0, 1) : value);
            } else if (forNull != null) {
                text.add(forNull);
            }
        }
    }
}
