package dev.tufa.sqllogictest;

import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that functions are tried on, as SQL. Each pool has the awkward cases of its kind. */
final class ArgumentPools {
    private static final List<String> TEXTS = quoted(
            "",
            " ",
            "a",
            "b",
            "ab",
            ",",
            "abcabc",
            "a,b,,c",
            " Two  words ",
            "héLLo wÖrld",
            "😀",
            "a😀b😀",
            "日本語",
            "it's",
            "a\\b",
            "x_1 y-2",
            "one\ntwo",
            "e\u0301",
            "50%+%41",
            "select",
            "martha",
            "marhta",
            "aab12 ab3");
    private static final List<String> REGEXES = quoted(
            "",
            "a",
            "b*",
            "a|ab",
            "(a|ab)(c|bcd)?",
            "^a",
            "c$",
            "(a)(b)?",
            "[a-c]+",
            "[^a]",
            "\\d+",
            "\\w+",
            "\\s",
            ".",
            "^.*$",
            "a.*?b",
            "(a+?)(b*)",
            "😀+",
            "(.)😀",
            "[[:upper:]]",
            "^t",
            "b{1,2}",
            "(ab|c){2}",
            "\\.",
            "(",
            "a{2,1}",
            "(?i)A",
            "(a*)*b",
            ",(.*),",
            "e.t");
    private static final List<String> JSON = quoted(
            "{\"a\":1,\"b\":{\"c\":[1,-2.5,\"x\",null]},\"😀\":\"é\\n\",\"n\":null,\"\":true}",
            "[1,[2,3],{\"a\":\"q\\\"\"}]",
            "[]",
            "{}",
            "\"a\"",
            "7",
            "-7",
            "1.5",
            "null",
            "false",
            "",
            "{",
            "[1 2]",
            "01");
    private static final List<String> PATHS = quoted(
            "$", "$.a", "$.b.c[2]", "$.b.c[#-1]", "$[1][0]", "$[-1].a", "$.n", "$.\"😀\"", "/b/c/1", "b", "$.x.y");
    private static final List<String> KEYS = quoted("a", "b", "😀", "n", "x", "");
    private static final List<String> UNITS = quoted(
            "millennium",
            "century",
            "decade",
            "year",
            "quarter",
            "month",
            "week",
            "day",
            "hour",
            "minute",
            "second",
            "millisecond",
            "microseconds");
    private static final List<String> PERCENTS = quoted(
            "%Y-%m-%d", "%c", "%a %A %b %B %p", "%-d/%-m/%y %-H %I:%M:%S.%f", "%j %u %w %V %G %U %W", "%g 😀%%", "%q");
    private static final List<String> TEMPLATES = quoted(
            "",
            "YYYY-MM-DD HH24:MI:SS.US",
            "Day, DD Month YYYY",
            "FMDay, FMDDth FMMonth YY",
            "DY dy MON mon RM rm",
            "HH12 AM p.m. MS FF2 SSSS",
            "IYYY-IW-ID IDDD DDD D W WW Q CC J",
            "\"Q\"Q 😀 Y YYY BC",
            "yyyymmdd");
    private static final List<String> TIME_TEXTS = quoted(
            "2024-02-29",
            "2023-02-29",
            "2024-2-3",
            "20240203",
            "2024/02/03 04:05:06.7",
            " 1999-12-31 23:59:59.999999",
            "3 Feb 24",
            "03 February 1969",
            "2024-02-03 12:30 AM",
            "2024-02-03 01:30 pm",
            "2024-060",
            "",
            "😀");

    /** What a function's text parameters hold, from the first, where that is not just any text. */
    private static final Map<String, List<List<String>>> SPECIAL = new LinkedHashMap<>();

    static {
        List<String> flags = quoted("", "i", "c", "n", "s");
        SPECIAL.put(
                "regexp_replace",
                List.of(TEXTS, REGEXES, quoted("", "X", "<\\1>", "\\2\\\\😀"), quoted("", "g", "gi", "gn")));
        SPECIAL.put("regexp_(?!escape).*|~\\*?|substring", List.of(TEXTS, REGEXES, flags));
        SPECIAL.put("->>?", List.of(JSON, KEYS));
        SPECIAL.put("json.*", List.of(JSON, PATHS));
        SPECIAL.put("date_?(diff|sub)", List.of(UNITS));
        SPECIAL.put("strftime", List.of(PERCENTS));
        SPECIAL.put("to_char", List.of(TEMPLATES));
        SPECIAL.put(
                "(try_)?strptime",
                List.of(
                        TIME_TEXTS,
                        quoted("%Y-%m-%d", "%Y%m%d", "%c.%f", "%d %b %y", "%d %B %Y", "%x %I:%M %p", "%Y-%j")));
        SPECIAL.put(
                "to_(date|timestamp)",
                List.of(
                        TIME_TEXTS,
                        quoted(
                                "YYYY-MM-DD",
                                "YYYYMMDD",
                                "YYYY-MM-DD HH24:MI:SS.US",
                                "DD Mon YY",
                                "DD Month YYYY",
                                "YYYY-MM-DD HH:MI AM",
                                "YYYY-DDD")));
    }

    private ArgumentPools() {}

    /** Returns the values for each parameter, or null if there are none for one of the types. */
    static @Nullable List<List<String>> of(String function, List<Type> parameters) {
        Iterator<List<String>> special = SPECIAL.entrySet().stream()
                .filter(entry -> function.matches(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(List.of())
                .iterator();
        List<List<String>> pools = new ArrayList<>();
        for (Type type : parameters) {
            pools.add(type.kind() == Kind.VARCHAR && special.hasNext() ? special.next() : of(type));
        }
        return pools.contains(List.of()) ? null : pools;
    }

    private static List<String> of(Type type) {
        return switch (type.kind()) {
            case VARCHAR -> TEXTS;
            case SMALLINT -> quoted("0", "1", "-1", "12", "32767", "-32768");
            case INTEGER -> quoted("0", "1", "1", "1", "2", "2", "3", "5", "12", "31", "-1", "-2", "233", "2024");
            case BIGINT -> quoted("0", "1", "2", "-1", "-6", "20", "1500", "-1234567891234", "9223372036854775807");
            case DOUBLE ->
                quoted(
                        "0",
                        "1",
                        "-1",
                        "0.5",
                        "-0.5",
                        "2",
                        "8",
                        "30",
                        "45",
                        "-90",
                        "180",
                        "1e-9",
                        "59.999999",
                        "1e300",
                        "NaN",
                        "Infinity",
                        "-Infinity");
            case DATE -> quoted("2024-02-29", "2023-01-01", "1969-12-31", "2000-01-03", "0100-03-01");
            case TIMESTAMP ->
                quoted(
                        "2024-02-29 13:04:05.123456",
                        "2024-01-31 00:00:00",
                        "2023-01-01 00:00:00.000001",
                        "1969-12-31 23:59:59.999499",
                        "2020-12-31 12:00:00",
                        "2023-02-28 13:04:05.1235",
                        "1901-03-22 01:02:03",
                        "2000-01-01 00:00:00");
            case TIMESTAMP_TZ ->
                quoted(
                        "2024-03-10 06:59:59.999999+00",
                        "2024-03-10 07:00:00+00",
                        "2024-03-09 12:30:00+00",
                        "2024-11-03 06:30:00+00",
                        "1969-12-31 23:59:59.5+00",
                        "2025-01-01 02:00:00+00");
            case INTERVAL ->
                quoted(
                        "15 minutes",
                        "1 day",
                        "7 days",
                        "0 seconds",
                        "-1 hour",
                        "0.000007 seconds",
                        "1 month",
                        "3 months",
                        "1 year",
                        "-2 months",
                        "1 month -40 days 50 hours");
            default -> List.of();
        };
    }

    private static List<String> quoted(String... values) {
        return Stream.of(values)
                .map(value -> "'" + value.replace("'", "''") + "'")
                .toList();
    }
}
