package dev.tufa.adapter.text;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.format.TimeFormat;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.ValueParser;
import dev.tufa.exec.value.Zone;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in a column's spelling, and refuses any of which its type would drop a part. */
final class TimeReader {
    /** A leap second, or digits below a microsecond. */
    private static final Pattern ROUNDED = Pattern.compile(":60|\\.\\d{6}0*+[1-9]");

    private static final Pattern WITHOUT_TIME = Pattern.compile("[^:]*");
    private static final Pattern WITHOUT_ZONE = Pattern.compile("[^:]*+[\\d:.]*");
    private static final Pattern ONLY_TIME = Pattern.compile("[\\d:.]*");

    private final Reading reading;
    private final Kind kind;
    private final Zone zone;
    private final ValueParser parser;
    private final TimeText time;
    private final @Nullable TimeFormat format;

    TimeReader(Reading reading, Notation notation, Zone zone, ValueParser parser) {
        this.reading = reading;
        this.kind = reading.type().kind();
        this.zone = zone;
        this.parser = parser;
        this.time = new TimeText(notation.local());
        TimeFormat own = notation.formatOf(kind);
        boolean formatted = reading.spelling() == Spelling.FORMAT;
        // Dates that were widened to timestamps keep their format.
        this.format =
                formatted && own == null ? notation.formatOf(Kind.DATE) : formatted || reading.declared() ? own : null;
    }

    boolean hasFormat() {
        return format != null;
    }

    long word(TextScan text) {
        long formatted = format == null ? TimeText.NO_DAY : TimeText.readFormatted(text, format, kind);
        if (formatted != TimeText.NO_DAY) {
            return fromLocal(formatted);
        } else if (reading.spelling() == Spelling.FORMAT && !reading.declared()) {
            throw ValueReader.misfit(text, reading.type());
        } else if (!time.read(text)) {
            return asCast(text);
        }
        long day = time.day(reading.spelling());
        if (day == TimeText.NO_DAY) {
            throw noSuchDay(text);
        } else if (!holds()) {
            throw wouldDrop(text);
        }
        long local = day * Dates.MICROS_PER_DAY + time.microsOfDay;
        return time.kind == Kind.TIMESTAMP_TZ && kind == Kind.TIMESTAMP_TZ ? instant(local, text) : fromLocal(local);
    }

    private long instant(long local, TextScan text) {
        long instant = local - time.offsetMicros;
        if (Dates.dayOf(instant) < Dates.MIN_DAY) {
            throw noSuchDay(text);
        }
        return instant;
    }

    private long fromLocal(long micros) {
        return kind == Kind.DATE ? Dates.dayOf(micros) : kind == Kind.TIMESTAMP_TZ ? zone.toInstant(micros) : micros;
    }

    private boolean holds() {
        if (time.kind == kind || (time.kind == Kind.DATE && kind == Kind.TIMESTAMP)) {
            return true;
        } else if (!reading.declared() || time.kind == Kind.TIME || kind == Kind.TIME) {
            return false;
        }
        return kind == Kind.TIMESTAMP_TZ || (time.offsetMicros == 0 && (kind != Kind.DATE || time.microsOfDay == 0));
    }

    /** A declared type also takes the rarer spellings of a cast, such as 20240131 or the name of a zone. */
    private long asCast(TextScan text) {
        if (!reading.declared()) {
            throw ValueReader.misfit(text, reading.type());
        }
        long word;
        try {
            word = parser.word(text.bytes, text.start, text.end);
        } catch (TufaException e) {
            throw kind == Kind.TIME ? e : new TufaException(e.state(), e.getMessage() + ", or set " + option(), e);
        }
        Pattern whole = kind == Kind.DATE ? WITHOUT_TIME : kind == Kind.TIME ? ONLY_TIME : WITHOUT_ZONE;
        String written = text.text();
        if (ROUNDED.matcher(written).find()
                || (kind != Kind.TIMESTAMP_TZ && !whole.matcher(written).matches())) {
            throw wouldDrop(text);
        }
        return word;
    }

    private TufaException noSuchDay(TextScan text) {
        boolean dayFirst = time.day(Spelling.DAY_FIRST) != TimeText.NO_DAY;
        boolean monthFirst = time.day(Spelling.MONTH_FIRST) != TimeText.NO_DAY;
        if (!time.needsOrder() || (!dayFirst && !monthFirst)) {
            return new TufaException(
                    SqlState.DATETIME_OVERFLOW,
                    "date/time field value out of range: " + text.quoted() + "; check each field against the calendar");
        }
        String problem = dayFirst && monthFirst
                ? "could have the day first or the month first"
                : "has day and month in another order than the other rows";
        return new TufaException(
                SqlState.INVALID_DATETIME_FORMAT,
                text.quoted() + " " + problem + "; set the option dateformat to '%d/%m/%Y' or '%m/%d/%Y'");
    }

    private String option() {
        return kind == Kind.DATE ? "the option dateformat" : "the option timestampformat";
    }

    private TufaException wouldDrop(TextScan text) {
        return new TufaException(
                SqlState.INVALID_DATETIME_FORMAT,
                "type %s cannot hold all of %s; use another type, or load with INSERT ... SELECT and a cast"
                        .formatted(reading.type().sqlName(), text.quoted()));
    }
}
