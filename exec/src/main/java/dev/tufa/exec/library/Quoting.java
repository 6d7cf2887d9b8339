package dev.tufa.exec.library;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueParser;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Quotes names and values for SQL, and fills in the templates of {@code format}. */
final class Quoting {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

    /** A position, a flag, a width and a type, of which the last is empty if the text ends too soon. */
    private static final Pattern SPECIFIER =
            Pattern.compile("%%|%(?:(\\d{1,9})\\$)?(-*)(?:(\\d{1,9})|(\\*)(?:(\\d{1,9})\\$)?)?(.?)");

    /** The keywords that PostgreSQL does not accept as a name everywhere. */
    private static final Set<String> KEYWORDS = Set.of("""
            all analyse analyze and any array as asc asymmetric authorization between bigint binary bit boolean both
            case cast char character check coalesce collate collation column concurrently constraint create cross
            current_catalog current_date current_role current_schema current_time current_timestamp current_user dec
            decimal default deferrable desc distinct do else end except exists extract false fetch float for foreign
            freeze from full grant greatest group grouping having ilike in initially inner inout int integer
            intersect interval into is isnull join lateral leading least left like limit localtime localtimestamp
            national natural nchar none normalize not notnull null nullif numeric offset on only or order out outer
            overlaps overlay placing position precision primary real references returning right row select
            session_user setof similar smallint some substring symmetric table tablesample then time timestamp to
            trailing treat trim true union unique user using values varchar variadic verbose when where window with
            xmlattributes xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize
            xmltable""".split("\\s+"));

    private Quoting() {}

    static String name(String name) {
        boolean plain = PLAIN_NAME.matcher(name).matches() && !KEYWORDS.contains(name);
        return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    static String literal(String text) {
        return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    /** Returns the first argument, filled in with the others. */
    static String format(Row row) {
        StringBuilder result = new StringBuilder();
        Matcher specifier = SPECIFIER.matcher(row.text(0));
        int used = 0;
        while (specifier.find()) {
            specifier.appendReplacement(result, "");
            if (specifier.group().equals("%%")) {
                result.append('%');
                continue;
            }
            long width = specifier.group(3) == null ? 0 : Long.parseLong(specifier.group(3));
            if (specifier.group(4) != null) {
                used = argument(row, specifier.group(5), used);
                width = width(row, used);
            }
            used = argument(row, specifier.group(1), used);
            String value = value(row, used, specifier.group(6));
            TextBuffer.checkSize(result.length() + Math.abs(width));
            String padding = " ".repeat((int) Math.max(0, Math.abs(width) - value.codePointCount(0, value.length())));
            result.append(width < 0 || !specifier.group(2).isEmpty() ? value + padding : padding + value);
        }
        return specifier.appendTail(result).toString();
    }

    private static int argument(Row row, @Nullable String position, int previous) {
        int index = position == null ? previous + 1 : Integer.parseInt(position);
        if (index == 0 || index >= row.count()) {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, "there is no argument " + index + "; write %% for a %");
        }
        return index;
    }

    private static long width(Row row, int index) {
        return row.isNull(index)
                ? 0
                : new ValueParser(Type.INTEGER).word(row.bytes(index), row.start(index), row.end(index));
    }

    private static String value(Row row, int index, String type) {
        boolean isNull = row.isNull(index);
        return switch (type) {
            case "s" -> isNull ? "" : row.text(index);
            case "L" -> isNull ? "NULL" : literal(row.text(index));
            case "I" -> {
                if (isNull) {
                    throw row.error(SqlState.NULL_VALUE_NOT_ALLOWED, "NULL cannot be a name");
                }
                yield name(row.text(index));
            }
            default -> throw row.error(SqlState.INVALID_PARAMETER_VALUE, "%" + type + " is not %s, %I, %L or %%");
        };
    }
}
