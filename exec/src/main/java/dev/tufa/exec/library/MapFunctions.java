package dev.tufa.exec.library;

import static dev.tufa.exec.library.ItemScratch.with;

import dev.tufa.exec.column.Items;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.Signature;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Supertypes;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.MapKeys;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions of maps and rows, with DuckDB's meaning. */
public final class MapFunctions implements FunctionSet {
    @Override
    public void declare(Declarations functions) {
        declareRows(functions);
        declareLookups(functions);
        functions.named("map").generic("ARRAY, ARRAY", MapFunctions::ofArrays).appending(with(MapFunctions::zip));
        functions
                .named("map_from_entries")
                .generic("ROW ARRAY", MapFunctions::ofEntries)
                .appending((call) -> (row, out) -> {
                    out.appendText(row.bytes(0), row.start(0), row.end(0));
                    MapKeys.check(out, out.count() - 1);
                });
        functions
                .named("map_entries")
                .generic("MAP", ItemTypes.one(Kind.MAP, map -> Type.list(entry(map)), 0))
                .neverFails()
                .appending(call -> (row, out) -> out.appendText(row.bytes(0), row.start(0), row.end(0)));
        functions
                .named("map_keys")
                .generic(
                        "MAP",
                        ItemTypes.one(Kind.MAP, map -> Type.list(entry(map).child(0)), 0))
                .neverFails()
                .appending(with((scratch, row, out) -> side(scratch, row, 0, out)));
        functions
                .named("map_values")
                .generic("MAP", ItemTypes.one(Kind.MAP, map -> Type.list(map.child(1)), 0))
                .neverFails()
                .appending(with((scratch, row, out) -> side(scratch, row, 1, out)));
        functions
                .named("cardinality")
                .generic("MAP", ItemTypes.one(Kind.MAP, unused -> Type.INTEGER, 0))
                .neverFails()
                .appending(with((scratch, row, out) ->
                        out.appendWord(scratch.items(row, 0).size())));
    }

    private static void declareRows(Declarations functions) {
        functions
                .named("row")
                .generic("ANY, ...", MapFunctions::ofFields)
                .acceptsNulls()
                .neverFails()
                .kernel(ArrayFunctions::construct);
        functions
                .named("struct_extract", "operator []")
                .generic("ROW, VARCHAR", MapFunctions::withField)
                .neverFails()
                .appending(call -> {
                    Items fields = new Items(call.argumentType(0));
                    int field = fieldIndex(call.arguments());
                    return (row, out) -> fields.appendItem(row.vector(0), row.position(), field, out);
                });
    }

    private static void declareLookups(Declarations functions) {
        functions
                .named("map_extract_value", "operator []")
                .generic("MAP, ANY", withKey(map -> map.child(1)))
                .neverFails()
                .appending(with((scratch, row, out) -> {
                    Items entry = find(scratch, row);
                    if (entry == null) {
                        out.appendNull();
                    } else {
                        entry.appendTo(1, out);
                    }
                }));
        functions
                .named("map_extract", "element_at")
                .generic("MAP, ANY", withKey(map -> Type.list(map.child(1))))
                .neverFails()
                .appending(with((scratch, row, out) -> {
                    Items entry = find(scratch, row);
                    if (entry != null) {
                        scratch.add(entry, 1);
                    }
                    scratch.packer.finish(out);
                }));
        functions
                .named("map_contains")
                .generic("MAP, ANY", withKey(unused -> Type.BOOLEAN))
                .neverFails()
                .appending(with((scratch, row, out) -> out.appendWord(find(scratch, row) == null ? 0 : 1)));
    }

    /** Names the fields f1, f2 and so on, as PostgreSQL does. */
    private static @Nullable Signature ofFields(List<Expr> arguments) {
        List<Type> types = arguments.stream().map(Expr::type).toList();
        List<Field> fields = IntStream.range(0, types.size())
                .mapToObj(i -> new Field("f" + (i + 1), types.get(i)))
                .toList();
        return fields.isEmpty() ? null : new Signature(types, Type.struct(fields));
    }

    private static @Nullable Signature withField(List<Expr> arguments) {
        if (arguments.size() != 2
                || arguments.get(0).type().kind() != Kind.STRUCT
                || !(arguments.get(1) instanceof Expr.Literal)) {
            return null;
        }
        Type struct = arguments.get(0).type();
        return new Signature(
                List.of(struct, arguments.get(1).type()),
                struct.child(fieldIndex(arguments)).withNullable(true));
    }

    private static int fieldIndex(List<Expr> arguments) {
        Type struct = arguments.get(0).type();
        Object name = ((Expr.Literal) arguments.get(1)).value();
        int index = name instanceof Integer number ? number - 1 : struct.indexOf(String.valueOf(name));
        if (index < 0 || index >= struct.children().size()) {
            throw new TufaException(SqlState.UNDEFINED_COLUMN, struct.sqlName() + " has no field \"" + name + "\"");
        }
        return index;
    }

    private static @Nullable Signature ofArrays(List<Expr> arguments) {
        List<Type> types = arguments.stream().map(Expr::type).toList();
        return types.size() == 2 && types.stream().allMatch(type -> type.kind() == Kind.LIST)
                ? new Signature(
                        types, Type.map(types.get(0).element(), types.get(1).element()))
                : null;
    }

    private static @Nullable Signature ofEntries(List<Expr> arguments) {
        Signature list = ItemTypes.one(Kind.LIST, Type::element, 0).resolve(arguments);
        return list != null
                        && list.result().kind() == Kind.STRUCT
                        && list.result().children().size() == 2
                ? new Signature(
                        list.parameters(),
                        Type.map(list.result().child(0), list.result().child(1)))
                : null;
    }

    private static Signature.Resolver withKey(UnaryOperator<Type> result) {
        return arguments -> {
            if (arguments.size() != 2 || arguments.get(0).type().kind() != Kind.MAP) {
                return null;
            }
            Type given = arguments.get(0).type();
            Type key =
                    Supertypes.ofItems(entry(given).child(0), arguments.get(1).type());
            Type map = key == null ? null : Type.map(key, given.child(1));
            return map == null ? null : new Signature(List.of(map, entry(map).child(0)), result.apply(map));
        };
    }

    /** Returns the type of a map's entry as a value of its own, whose key may then be NULL. */
    private static Type entry(Type map) {
        return Type.struct(List.of(
                new Field("key", map.child(0).withNullable(true)),
                map.children().get(1)));
    }

    private static void zip(ItemScratch scratch, Row row, Vector out) {
        Items keys = scratch.items(row, 0);
        Items values = scratch.items(row, 1);
        if (keys.size() != values.size()) {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, "give as many values as keys");
        }
        for (int item = 0; item < keys.size(); item++) {
            scratch.packer.addStruct();
            scratch.add(keys, item);
            scratch.add(values, item);
        }
        scratch.packer.finish(out);
        MapKeys.check(out, out.count() - 1);
    }

    private static void side(ItemScratch scratch, Row row, int field, Vector out) {
        Items entries = scratch.items(row, 0);
        for (int item = 0; item < entries.size(); item++) {
            scratch.add(scratch.child(0, entries, item), field);
        }
        scratch.packer.finish(out);
    }

    /** Returns the entry of the first argument whose key is the second. */
    private static @Nullable Items find(ItemScratch scratch, Row row) {
        Items entries = scratch.items(row, 0);
        Items key = scratch.single(row, 1);
        for (int item = 0; item < entries.size(); item++) {
            Items entry = scratch.child(0, entries, item);
            if (entry.compare(0, key, 0) == 0) {
                return entry;
            }
        }
        return null;
    }
}
