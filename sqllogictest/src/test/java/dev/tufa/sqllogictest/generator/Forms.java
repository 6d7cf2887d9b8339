package dev.tufa.sqllogictest.generator;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The shapes of expressions, a line for each: the result's domain, then the SQL. {@code {INT}} is an operand of that
 * domain, {@code {T}} one of a domain that is chosen once for the form, {@code {#T}} a literal, {@code {0}} the first
 * operand again, and {@code [a;b]} a choice of texts.
 *
 * <p>Where DuckDB departs from PostgreSQL, a form stays clear: no negative position in text, no cast that rounds a
 * double, no double as text, no decimals that meet in more than 38 digits, no test of a row for NULL, and no change of case outside ASCII and the
 * letters that map one to one.
 */
final class Forms {
    static final Forms SCALARS = new Forms("""
            T coalesce({T}, {T})
            T coalesce({T}, {T}, {#T})
            T nullif({T}, {T})
            T [greatest;least]({T}, {T})
            T CASE WHEN {BOOL} THEN {T} ELSE {T} END
            T CASE WHEN {BOOL} THEN {T} WHEN {BOOL} THEN {T} END
            T CASE {INT} WHEN {#INT} THEN {T} WHEN {INT} THEN {T} ELSE {T} END
            BOOL ({T} [=;<>;<;<=;>;>=] {T})
            BOOL ({T} [=;<>;<;<=;>;>=] {#T})
            BOOL ({T} [=;<>;<;<=;>;>=] {#T})
            BOOL ({#T} [=;<>;<;<=;>;>=] {T})
            BOOL ({INT} [=;<>;<;<=;>;>=] {INT})
            BOOL ({INT} [=;<;>=] [{BIG};{DECIMAL};{WIDE};{QUARTERS};{DOUBLE};1.5;-0.5;2.0;3000000000])
            BOOL ([{BIG};{DECIMAL}] [=;<>;<;>=] [{WIDE};{DECIMAL};1.275;2])
            BOOL ({DATE} [=;<;>=] {TIMESTAMP})
            BOOL ([{INT};{BIG};{WIDE};{DOUBLE};{TEXT};{DATE};{BOOL};{UUID};{ARRAY};{MAP}] IS [;NOT ]NULL)
            BOOL ({T} IS [;NOT ]DISTINCT FROM {T})
            BOOL ({T} [;NOT ]BETWEEN [{T};{#T}] AND [{T};{#T}])
            BOOL ({T} [;NOT ]IN ({#T}, {#T}, [{T};{#T};{#T};NULL]))
            BOOL ({BOOL} AND {BOOL})
            BOOL ({BOOL} OR {BOOL})
            BOOL ({BOOL} [AND;OR] {BOOL} [AND;OR] {BOOL})
            BOOL (({BOOL} AND {BOOL}) OR ({0} AND {BOOL}))
            BOOL ({T} [=;<;>] {#T} [AND;OR] {0} [=;<>;<=;>=] {#T})
            BOOL ({INT} <> 0 AND 100 / {0} [=;<;>] {INT})
            BOOL ({INT} = 0 OR 100 % {0} [=;<;>] {INT})
            BOOL (NOT {BOOL})
            BOOL ({BOOL} IS [;NOT ][TRUE;FALSE])
            BOOL ({TEXT} [;NOT ][LIKE;LIKE;ILIKE] '[a%;%b;%b%;_;__%;a_c;%😀_;%;;a%c%i;日_;%a%b%;abcdefgh%]')
            BOOL starts_with({TEXT}, {TEXT})
            INT ({INT} [+;-] {INT})
            INT ({INT} % 100 * ({INT} % 100))
            INT ({INT} [/;%] [2;3;7;(-2);nullif({INT}, 0)])
            INT CASE WHEN {INT} <> 0 THEN 100 [/;%] {0} END
            INT [abs;-]({INT})
            INT CAST({BIG} % 1000 AS [INTEGER;SMALLINT;BIGINT])
            INT CAST([{DECIMAL};{BOOL};floor({QUARTERS});ceil({QUARTERS});sign({WIDE})] AS INTEGER)
            INT CAST(CAST({INT} AS VARCHAR) AS INTEGER)
            INT length({TEXT})
            INT strpos({TEXT}, {TEXT})
            INT CAST(extract([year;quarter;month;week;day;dow;doy] FROM [{DATE};{TIMESTAMP}]) AS INTEGER)
            INT CAST(extract([hour;minute] FROM {TIMESTAMP}) AS INTEGER)
            INT (({DATE} - {DATE}) % 1000)
            BIG CAST({INT} AS BIGINT)
            BIG ({BIG} / 2 [+;-] {BIG} / 3)
            BIG ({BIG} [/;%] [2;10;4294967296])
            BIG (CAST({INT} AS BIGINT) * ({INT} % 100000))
            DECIMAL ({DECIMAL} [+;-] {DECIMAL})
            DECIMAL CAST({DECIMAL} % 100 * ({DECIMAL} % 10) AS DECIMAL(9,2))
            DECIMAL CAST({INT} % 1000 AS DECIMAL(9,2))
            DECIMAL [abs;-]({DECIMAL})
            DECIMAL CAST([floor;ceil;round;trunc]({DECIMAL}) AS DECIMAL(9,2))
            DECIMAL CAST(round({DECIMAL}, [1;0;-1]) AS DECIMAL(9,2))
            WIDE CAST([{BIG};{DECIMAL};{INT}] AS DECIMAL(30,4))
            WIDE CAST({WIDE} [+;-] [{WIDE};{DECIMAL};{BIG}] AS DECIMAL(30,4))
            WIDE CAST({WIDE} * [0.5;-0.25;3] AS DECIMAL(30,4))
            WIDE CAST([abs;-;floor;ceil;round]({WIDE}) AS DECIMAL(30,4))
            QUARTERS ({QUARTERS} [+;-] [{QUARTERS};{INT}])
            QUARTERS [abs;-;floor;ceil]({QUARTERS})
            QUARTERS CAST({INT} AS DOUBLE)
            DOUBLE ({DOUBLE} [+;-] {DOUBLE})
            DOUBLE [abs;-;floor]({DOUBLE})
            DOUBLE ({QUARTERS} / nullif({QUARTERS}, 0))
            DOUBLE sqrt(abs({QUARTERS}))
            DOUBLE CAST({BIG} AS DOUBLE)
            TEXT ({TEXT} || {TEXT})
            TEXT concat({TEXT}, [{TEXT};{INT}])
            TEXT [upper;lower;trim]({TEXT})
            TEXT [left;right]({TEXT}, CAST({INT} % 5 AS INTEGER))
            TEXT substr({TEXT}, [1;2;3;9][;, 0;, 1;, 8])
            TEXT replace({TEXT}, {#TEXT}, {#TEXT})
            TEXT [ltrim;rtrim]({TEXT}, '[a;ab;😀é]')
            TEXT CAST([{INT};{BIG};{DATE};{TIMESTAMP};{BOOL};CAST({WIDE} AS DECIMAL(30,4))] AS VARCHAR)
            DATE ({DATE} [+;-] CAST({INT} % 400 AS INTEGER))
            DATE CAST({TIMESTAMP} AS DATE)
            TIME CAST({TIMESTAMP} AS TIME)
            ARRAY array_append({ARRAY}, {INT})
            INT array_position({ARRAY}, {#INT})
            INT ({ARRAY})[CAST(abs({INT}) % 4 AS INTEGER)]
            ARRAY ARRAY[CAST({INT} AS INTEGER), CAST({INT} AS INTEGER)]
            ROW CAST(ROW({INT} % 1000, {TEXT}) AS STRUCT(x INTEGER, y VARCHAR))
            INT ({ROW}).x
            TEXT ({ROW}).y
            MAP map(ARRAY['a', 'é'], ARRAY[CAST({INT} AS INTEGER), 2])
            INT map_extract_value({MAP}, {TEXT})
            ARRAY map_values({MAP})
            BOOL map_contains({MAP}, '[a;b]')
            BYTES ({BYTES} || {BYTES})
            INT CAST(octet_length({BYTES}) AS INTEGER)
            ZONED ({ZONED} [+;-] INTERVAL '[1 day;24 hours;1 month;90 minutes]')
            ZONED date_trunc('[day;month;week]', {ZONED})
            INT CAST(extract([day;hour;dow] FROM {ZONED}) AS INTEGER)
            DATE CAST({ZONED} AS DATE)
            TIMESTAMP ({ZONED} AT TIME ZONE '[UTC;Asia/Kolkata;America/New_York]')
            TEXT split_part({TEXT}, 'b', [1;2])
            TEXT [reverse;md5]({TEXT})
            TEXT regexp_replace({TEXT}, '[a.;^.;b+;.c$]', '-'[;, 'g'])
            TEXT [lpad;rpad]({TEXT}, [0;2;9], 'é😀')
            TIMESTAMP CAST({DATE} AS TIMESTAMP)
            TIMESTAMP ([{DATE};{TIMESTAMP}] [+;-] INTERVAL '[1 month;13 months;1 year;1 day;36 hours;1 second]')
            TIMESTAMP date_trunc('[year;quarter;month;week;day;hour;second]', {TIMESTAMP})
            """);

    /** {@code @} stands where FILTER and OVER go. No result depends on the order of the rows. */
    static final Forms AGGREGATES = new Forms("""
            INT count(*)@
            INT count([;DISTINCT ]{T})@
            INT CAST(sum([;;DISTINCT ]{INT})@ % 100000 AS BIGINT)
            BIG CAST(sum([;;DISTINCT ]{INT})@ AS BIGINT)
            WIDE CAST(sum([;;DISTINCT ][{BIG};{DECIMAL};{WIDE} % 100000000000000000])@ AS DECIMAL(30,4))
            QUARTERS sum([;;DISTINCT ]{QUARTERS})@
            DOUBLE avg([;;DISTINCT ]{QUARTERS})@
            BOOL [bool_and;bool_or]({BOOL})@
            ORDERED [min;max]({ORDERED})@
            ORDERED [min;max]({ORDERED})@
            T quantile_disc([;;DISTINCT ]{T}, [0;0.25;0.5;1])@
            T [first;last;any_value]({T} ORDER BY {0}[; DESC])@
            T [arg_min;arg_max]({T}, {0})@
            INT [bit_and;bit_or;bit_xor]([;DISTINCT ]{INT})@
            INT CAST(regr_count({QUARTERS}, {INT})@ AS INTEGER)
            DOUBLE quantile_cont({QUARTERS}, [0.25;0.5;1])@
            ARRAY array_agg(DISTINCT CAST({INT} % 5 AS INTEGER) ORDER BY CAST({0} % 5 AS INTEGER))@
            TEXT left(string_agg([;DISTINCT ]{TEXT}, '[-;]' ORDER BY {0}[; DESC])@, 200)
            """);

    /** Window functions that give peers the same value, and so need no unique order. */
    static final Forms RANKINGS = new Forms("""
            INT [rank;dense_rank]()@
            DOUBLE [percent_rank;cume_dist]()@
            """);

    /** Window functions that need a unique order. */
    static final Forms POSITIONALS = new Forms("""
            INT [row_number();ntile(3)]@
            T [lag;lead]({T}[;, 0;, 2;, 1, {#T}][;; IGNORE NULLS])@
            T [first_value;last_value]({T}[; IGNORE NULLS])@
            T nth_value({T}, [1;2;5][; IGNORE NULLS])@
            """);

    private final Map<Domain, List<String>> byResult = new HashMap<>();

    private Forms(String lines) {
        for (Domain domain : Domain.values()) {
            byResult.put(
                    domain, lines.lines().flatMap(line -> giving(domain, line)).toList());
        }
    }

    /** A result of {@code T} is any domain, and {@code ORDERED} any that PostgreSQL has a minimum of. */
    private static Stream<String> giving(Domain domain, String line) {
        String result = line.substring(0, line.indexOf(' '));
        String form = line.substring(result.length() + 1);
        boolean generic = result.equals("T") || (result.equals("ORDERED") && domain != Domain.BOOL);
        if (generic) {
            return Stream.of(form.replaceAll("(?<=[{#])" + result + "}", domain + "}"));
        }
        return result.equals(domain.name()) ? Stream.of(form) : Stream.empty();
    }

    List<String> giving(Domain domain) {
        return requireNonNull(byResult.get(domain));
    }
}
