package dev.tufa.exec.json;

import static dev.tufa.exec.type.Type.BIGINT;
import static dev.tufa.exec.type.Type.BOOLEAN;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.VARCHAR;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.registry.Arguments;
import dev.tufa.exec.registry.Declaration;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Memo;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.type.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;

/** Functions of JSON text. The first argument is the text, and any others lead to a value in it. */
public final class JsonFunctions implements FunctionSet {
    /** What a function makes of the value that it has reached, or of there being none. */
    @FunctionalInterface
    private interface Result {
        void append(Row row, JsonCursor value, TextBuffer scratch, Vector out);
    }

    @Override
    public void declare(Declarations functions) {
        for (Type step : List.of(VARCHAR, BIGINT)) {
            declare(functions.named("->").types(VARCHAR, VARCHAR, step), JsonPath::ofOperand, json(false));
            declare(functions.named("->>").types(VARCHAR, VARCHAR, step), JsonPath::ofOperand, text(false));
            declare(functions.named("json_extract").types(VARCHAR, VARCHAR, step), JsonPath::parse, json(true));
            declare(functions.named("json_extract_string").types(VARCHAR, VARCHAR, step), JsonPath::parse, text(true));
        }
        declare(elements(functions.named("json_extract_path")), JsonPath::ofElement, json(false));
        declare(elements(functions.named("json_extract_path_text")), JsonPath::ofElement, text(false));
        declare(
                functions.named("json_exists").types(BOOLEAN, VARCHAR, VARCHAR),
                JsonPath::parse,
                (row, value, scratch, out) -> out.appendWord(value.exists() ? 1 : 0));
        declare(
                functions.named("json_array_length").types(INTEGER, VARCHAR).optional(VARCHAR),
                JsonPath::parse,
                JsonFunctions::length);
        declare(
                functions.named("json_typeof").types(VARCHAR, VARCHAR),
                JsonPath::parse,
                (row, value, scratch, out) -> out.appendPhysical(standardType(value)));
        declare(
                functions.named("json_type").types(VARCHAR, VARCHAR).optional(VARCHAR),
                JsonPath::parse,
                (row, value, scratch, out) -> out.appendPhysical(value.exists() ? duckDbType(value) : null));
        declare(functions.named("json").types(VARCHAR, VARCHAR), JsonPath::parse, json(true));
        functions.named("json_valid").types(BOOLEAN, VARCHAR).neverFails().appending(call -> {
            JsonCursor cursor = new JsonCursor();
            return (row, out) -> out.appendWord(cursor.open(row.bytes(0), row.start(0), row.end(0)) ? 1 : 0);
        });
    }

    private static Declaration elements(Declaration function) {
        return function.generic("VARCHAR, VARCHAR, ...", Arguments.allAsText(2, VARCHAR));
    }

    private static void declare(Declaration function, Function<String, JsonPath> syntax, Result result) {
        function.appending(call -> {
            JsonCursor cursor = new JsonCursor();
            TextBuffer scratch = new TextBuffer();
            List<Memo<JsonPath>> paths =
                    call.arguments().stream().map(unused -> new Memo<>(syntax)).toList();
            return (row, out) -> {
                if (!cursor.open(row.bytes(0), row.start(0), row.end(0))) {
                    throw row.error(
                            SqlState.INVALID_TEXT_REPRESENTATION, "this is not JSON; json_valid finds such rows");
                }
                for (int i = 1; i < row.count(); i++) {
                    if (call.argumentType(i).kind().isInteger()) {
                        cursor.toElement(row.word(i));
                    } else {
                        paths.get(i).of(row, i).follow(cursor);
                    }
                }
                result.append(row, cursor, scratch, out);
            };
        });
    }

    private static Result json(boolean compact) {
        return (row, value, scratch, out) -> {
            if (value.exists()) {
                value.appendJson(compact, scratch);
                scratch.moveTo(out);
            } else {
                out.appendNull();
            }
        };
    }

    /** A string loses its quotes, and JSON's null becomes SQL's. */
    private static Result text(boolean compact) {
        Result json = json(compact);
        return (row, value, scratch, out) -> {
            if (value.first() == '"') {
                value.appendString(scratch);
                scratch.moveTo(out);
            } else if (value.first() == 'n') {
                out.appendNull();
            } else {
                json.append(row, value, scratch, out);
            }
        };
    }

    /** The form with a path is DuckDB's, which gives 0 where PostgreSQL's fails. */
    private static void length(Row row, JsonCursor value, TextBuffer scratch, Vector out) {
        if (row.count() == 1 && value.first() != '[') {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, "this is not an array");
        }
        out.appendPhysical(value.exists() ? Long.valueOf(value.length()) : null);
    }

    private static String standardType(JsonCursor value) {
        return switch (value.first()) {
            case '{' -> "object";
            case '[' -> "array";
            case '"' -> "string";
            case 't', 'f' -> "boolean";
            case 'n' -> "null";
            default -> "number";
        };
    }

    private static String duckDbType(JsonCursor value) {
        String type = standardType(value);
        if (!type.equals("number")) {
            return type.equals("string") ? "VARCHAR" : Ascii.toUpperCase(type);
        } else if (value.first() == '-') {
            return Longs.tryParse(value.source()) != null ? "BIGINT" : "DOUBLE";
        }
        String digits = value.source();
        return digits.matches("\\d{1,20}") && new BigInteger(digits).bitLength() <= Long.SIZE ? "UBIGINT" : "DOUBLE";
    }
}
