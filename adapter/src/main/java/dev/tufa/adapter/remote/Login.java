package dev.tufa.adapter.remote;

import com.google.common.base.Strings;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JDBC URL and the credentials for it. All of it is secret, since a URL may hold a password. */
public final class Login {
    private static final String HIDDEN = "***";
    private static final int SHORT_SECRET = 3;

    /** Where drivers take a secret in a URL: as a property, as {@code //user:secret@} and as {@code :user/secret@}. */
    private static final List<Pattern> SECRETS_IN_URL = Stream.of(
                    "(?i)(?:pass\\w*|pwd|secret\\w*|token|key)\\s*=\\s*\\{?([^;&}]+)",
                    "//[^/:@]*:(.+)@",
                    ":[^/:@]+/(.+)@")
            .map(Pattern::compile)
            .toList();

    private final String url;
    private final @Nullable String user;
    private final @Nullable String password;

    public Login(String url, @Nullable String user, @Nullable String password) {
        if (!url.startsWith("jdbc:")) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "ATTACH takes a JDBC URL, such as jdbc:sqlite:FILE or jdbc:postgresql://HOST/DATABASE");
        } else if (url.startsWith("jdbc:tufa:")) {
            // Databases that had attached each other would never close.
            throw TufaException.unsupported("attaching a Tufa database");
        }
        this.url = url;
        this.user = user;
        this.password = password;
    }

    Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(driverDefaults());
        if (user != null) {
            properties.setProperty("user", user);
        }
        if (password != null) {
            properties.setProperty("password", password);
        }
        checkDriver();
        return DriverManager.getConnection(url, properties);
    }

    private void checkDriver() throws SQLException {
        try {
            DriverManager.getDriver(url);
        } catch (SQLException e) {
            throw new SQLException(
                    "no JDBC driver accepts the URL; check its form, and that the driver's jar is on the class path");
        }
    }

    /** Returns the properties that must be given before it is known for sure which product answers. */
    private Map<String, String> driverDefaults() {
        if (url.startsWith("jdbc:sqlite:")) {
            // Read-only, which also keeps a misspelt path from making a new file.
            return Map.of("open_mode", "1");
        } else if (url.startsWith("jdbc:h2:")) {
            boolean mayCreate = url.startsWith("jdbc:h2:mem:")
                    || url.toUpperCase(Locale.ROOT).contains(";IFEXISTS=");
            return mayCreate ? Map.of() : Map.of("IFEXISTS", "TRUE");
        } else if (url.startsWith("jdbc:postgresql:")) {
            // A statement that the server has prepared gives some types as other text, and fails after ALTER TABLE.
            return Map.of("prepareThreshold", "0");
        }
        return Map.of();
    }

    /** Returns a driver's message without the URL or any password. */
    String redact(String message) {
        List<String> secrets = new ArrayList<>(List.of(url, Strings.nullToEmpty(password)));
        for (Pattern place : SECRETS_IN_URL) {
            place.matcher(url).results().map(found -> found.group(1)).forEach(secret -> {
                secrets.add(secret);
                secrets.add(decoded(secret));
            });
        }
        secrets.removeIf(String::isEmpty);
        secrets.sort(Comparator.comparing(String::length).reversed());
        String any = secrets.stream().map(Login::patternOf).collect(Collectors.joining("|"));
        // Some drivers put what they quote into upper case.
        return Pattern.compile(any, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .matcher(message)
                .replaceAll(HIDDEN);
    }

    /** A very short secret is sought only as a whole word, or no message would stay readable. */
    private static String patternOf(String secret) {
        String exact = Pattern.quote(secret);
        return secret.length() > SHORT_SECRET ? exact : "(?<!\\p{Alnum})" + exact + "(?!\\p{Alnum})";
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }
}
