package dev.tufa.jdbc.shell;

import java.util.Locale;
import org.jline.utils.WCWidth;

/** Text as a terminal shows it. */
final class Cells {
    static final String ELLIPSIS = "…";

    private Cells() {}

    /** Spells out control characters, which would break a line or command the terminal. */
    static String visible(String text) {
        return spell(text, false);
    }

    /** Spells out the control characters that would command the terminal, and keeps line breaks and tabs. */
    static String harmless(String lines) {
        return spell(lines.replace(System.lineSeparator(), "\n"), true);
    }

    private static String spell(String text, boolean keepsLayout) {
        int plain = 0;
        while (plain < text.length() && !Character.isISOControl(text.charAt(plain))) {
            plain++;
        }
        if (plain == text.length()) {
            return text;
        }
        StringBuilder shown = new StringBuilder(text.length() + 8);
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '\n' -> shown.append(keepsLayout ? "\n" : "\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append(keepsLayout ? "\t" : "\\t");
                default ->
                    shown.append(
                            Character.isISOControl(character)
                                    ? String.format(Locale.ROOT, "\\x%02X", (int) character)
                                    : character);
            }
        }
        return shown.toString();
    }

    /** Returns how many columns a text takes: two for a wide character, and none for a combining one. */
    static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            width += width(text.codePointAt(at));
        }
        return width;
    }

    private static int width(int codePoint) {
        return codePoint < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }

    /** Shortens a text that is wider than {@code limit}, and marks the cut. */
    static String cut(String text, int limit) {
        if (width(text) <= limit) {
            return text;
        }
        int end = 0;
        for (int used = width(text.codePointAt(0)); used < limit; used += width(text.codePointAt(end))) {
            end += Character.charCount(text.codePointAt(end));
        }
        return text.substring(0, end) + ELLIPSIS;
    }

    static String pad(String text, int width, boolean toTheRight) {
        String blanks = " ".repeat(Math.max(0, width - width(text)));
        return toTheRight ? blanks + text : text + blanks;
    }
}
