package dev.tufa.adapter.text;

import dev.tufa.exec.format.TimeFormat;
import dev.tufa.exec.type.Kind;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the options of a file say about its numbers and dates.
 *
 * @param local whether people's spellings count, besides plain numbers and ISO dates
 * @param decimalMark a point, a comma, or {@link #UNKNOWN}
 * @param thousandsGiven whether the user has said that digits are grouped
 */
public record Notation(
        boolean local,
        char decimalMark,
        boolean thousandsGiven,
        @Nullable String dateFormat,
        @Nullable String timestampFormat)
        implements Serializable {
    public static final char UNKNOWN = '?';
    public static final Notation STANDARD = new Notation(false, '.', false, null, null);

    public Notation {
        // A faulty format is reported even if no column would use it.
        compile(dateFormat);
        compile(timestampFormat);
    }

    /** Returns the format that was given for values of a kind, if any. */
    public @Nullable TimeFormat formatOf(Kind kind) {
        return compile(kind == Kind.DATE ? dateFormat : kind.isDatetime() ? timestampFormat : null);
    }

    private static @Nullable TimeFormat compile(@Nullable String format) {
        return format == null ? null : TimeFormat.ofPercents(format);
    }

    /** Returns the order of day and month that the formats show, or PLAIN. It holds for all the dates of a file. */
    Spelling dateOrder() {
        String format = Objects.requireNonNullElse(dateFormat == null ? timestampFormat : dateFormat, "");
        if (format.matches("%-?d.%-?m.*")) {
            return Spelling.DAY_FIRST;
        }
        return format.matches("%-?m.%-?d.*") ? Spelling.MONTH_FIRST : Spelling.PLAIN;
    }
}
