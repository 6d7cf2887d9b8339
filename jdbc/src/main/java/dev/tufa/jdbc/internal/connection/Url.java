package dev.tufa.jdbc.internal.connection;

import com.google.common.base.Splitter;
import dev.tufa.exec.error.SqlState;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.planner.session.Settings;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a connection asks for. */
record Url(Location location, Settings settings) {
    static final String PREFIX = "jdbc:tufa:";

    private static final Pattern ASSIGNMENT = Pattern.compile("(?:^|[?&:, ])(\\w+)\\s*=");

    /** Reads a URL, whose settings override the properties. */
    static Url parse(String url, Properties properties) throws SQLException {
        List<String> parts = Splitter.on(';').trimResults().splitToList(url.substring(PREFIX.length()));
        Settings settings = settingsOf(properties);
        for (String part : parts.subList(1, parts.size())) {
            int equals = part.indexOf('=');
            if (equals >= 0) {
                settings = settings.with(part.substring(0, equals).strip(), part.substring(equals + 1));
            } else if (!part.isEmpty()) {
                throw Errors.of(SqlState.CONNECTION_REFUSED, "the URL has ;" + part + " where ;name=value belongs");
            }
        }
        checkHoldsNoSetting(parts.get(0));
        return new Url(Location.parse(parts.get(0)), settings);
    }

    /** A misplaced {@code read_only=true} would otherwise name a new database, and restrict nothing. */
    private static void checkHoldsNoSetting(String location) throws SQLException {
        for (Matcher found = ASSIGNMENT.matcher(location); found.find(); ) {
            if (Settings.isName(found.group(1))) {
                throw Errors.of(
                        SqlState.CONNECTION_REFUSED,
                        "a setting in the URL needs a semicolon before it, as in jdbc:tufa:;" + found.group(1)
                                + "=...");
            }
        }
    }

    /** Takes the properties that are settings. Tools add others of their own, such as {@code user}. */
    private static Settings settingsOf(Properties properties) {
        Map<Object, Object> all = new HashMap<>(properties);
        // A Properties keeps its defaults out of its entries.
        properties.stringPropertyNames().forEach(name -> all.putIfAbsent(name, properties.getProperty(name)));
        Settings settings = Settings.DEFAULT;
        for (Map.Entry<Object, Object> property : all.entrySet()) {
            if (property.getKey() instanceof String name && Settings.isName(name)) {
                settings = settings.with(name, property.getValue());
            }
        }
        return settings;
    }
}
