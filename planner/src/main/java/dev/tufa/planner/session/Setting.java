package dev.tufa.planner.session;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A setting's name and syntax. Those that begin with {@code internal.} are for tests, and are never listed. */
enum Setting {
    THREADS("a whole number of at least 1", Setting::count),
    MEMORY_LIMIT("a size such as 512MB or 4GB", Setting::bytes),
    BACKEND("the name of a backend", text -> text.toLowerCase(Locale.ROOT)),
    TEMP_DIRECTORY("a folder", text -> Path.of(text).toAbsolutePath().normalize()),
    TEMP_LIMIT("a size such as 512MB or 4GB", Setting::bytes),
    TIME_ZONE("a zone such as UTC or Europe/Paris", Setting::zone),
    READ_ONLY("true or false", Setting::flag),
    FILE_ACCESS("true or false", Setting::flag),
    CLUSTER("the URL of a Spark master", Setting::master),
    INTERNAL_BATCH_ROWS("a whole number of at least 1", Setting::count),
    INTERNAL_SEGMENT_ROWS("a whole number of at least 1", Setting::count),
    INTERNAL_FORCE_SPILL("true or false", Setting::flag),
    INTERNAL_PLAN_ROUND_TRIP("true or false", Setting::flag),
    INTERNAL_POISON_SCRATCH("true or false", Setting::flag),
    INTERNAL_CHECK_BACKEND("true or false", Setting::flag),
    INTERNAL_EVICT_CHUNKS("true or false", Setting::flag),
    INTERNAL_CLUSTER_SMALL_BYTES("a size such as 512MB or 4GB", Setting::bytes),
    INTERNAL_CLUSTER_TASK_BYTES("a size such as 512MB or 4GB", Setting::bytes),
    INTERNAL_CLUSTER_DEALS_TABLES("true or false", Setting::flag),
    INTERNAL_DISABLED_REWRITES("names of rewrites, separated by commas", Planner::parseRewrites);

    private static final Pattern SIZE = Pattern.compile("(?i)(\\d+(?:\\.\\d+)?)\\s*(?:([KMGT])i?B?|B|bytes)?");

    private final String expected;

    @SuppressWarnings("ImmutableEnumChecker") // The parsers keep no state.
    private final Function<String, Object> parser;

    Setting(String expected, Function<String, Object> parser) {
        this.expected = expected;
        this.parser = parser;
    }

    static @Nullable Setting find(String name) {
        return Arrays.stream(values())
                .filter(setting -> setting.label().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace("internal_", "internal.");
    }

    boolean isListed() {
        return !name().startsWith("INTERNAL_");
    }

    boolean belongsToDatabase() {
        return this == BACKEND || this == MEMORY_LIMIT || this == TEMP_DIRECTORY || this == TEMP_LIMIT;
    }

    Object parse(Object value) {
        if (this == BACKEND && value instanceof Backend) {
            return value;
        }
        try {
            return parser.apply(value.toString().strip());
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE, label() + " cannot be '" + value + "'; give " + expected, e);
        }
    }

    private static Object count(String text) {
        return (int) positive(Integer.parseInt(text));
    }

    /** As in PostgreSQL, a kilobyte is 1,024 bytes. */
    private static Object bytes(String text) {
        Matcher size = SIZE.matcher(text);
        if (!size.matches()) {
            throw new IllegalArgumentException(text);
        }
        int power = size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2).toUpperCase(Locale.ROOT)) + 1;
        BigDecimal unit = BigDecimal.valueOf(1L << (10 * power));
        return positive(
                new BigDecimal(size.group(1)).multiply(unit).toBigInteger().longValueExact());
    }

    private static long positive(long number) {
        if (number < 1) {
            throw new IllegalArgumentException(number + " is below 1");
        }
        return number;
    }

    private static Object zone(String text) {
        return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElse(text));
    }

    private static Object master(String text) {
        if (!text.isEmpty()) {
            Clusters.service();
        }
        return text;
    }

    private static Object flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "on", "yes", "1" -> true;
            case "false", "off", "no", "0" -> false;
            default -> throw new IllegalArgumentException(text);
        };
    }
}
