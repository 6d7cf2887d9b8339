package dev.tufa.planner.error;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps passwords out of what is shown or kept of SQL text. It errs on the side of showing nothing. */
public final class Secrets {
    /** Any one of these is enough, so that a statement with a slip in it is still recognised. */
    private static final Pattern SIGNS = Pattern.compile("(?i)jdbc:|\\battach\\b|\\bpassword\\s*['\"=]");

    private Secrets() {}

    /** Whether some text may hold a password. */
    public static boolean mayBeIn(String sql) {
        return SIGNS.matcher(sql).find();
    }

    /** Returns an error of the parser's with only its place, if it may quote a password. */
    public static TufaException conceal(TufaException error, String sql) {
        boolean quotes = error.state() == SqlState.SYNTAX_ERROR || error.state() == SqlState.INVALID_ESCAPE_SEQUENCE;
        if (!quotes || !mayBeIn(sql)) {
            return error;
        }
        Matcher place = Carets.PLACE.matcher(String.valueOf(error.getMessage()));
        String form = sql.toUpperCase(Locale.ROOT).contains("ATTACH")
                ? "; the form is ATTACH 'jdbc:...' AS name (USER 'user', PASSWORD 'password')"
                : "";
        return new TufaException(
                error.state(),
                (place.lookingAt() ? place.group() : "") + "syntax error in text that may hold a password" + form);
    }
}
