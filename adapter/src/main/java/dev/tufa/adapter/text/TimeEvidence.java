package dev.tufa.adapter.text;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.format.TimeFormat;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** What a column's values, if all are dates or times, say of their type and of the order of day and month. */
final class TimeEvidence {
    private final TimeText time;
    private final @Nullable TimeFormat dateFormat;
    private final @Nullable TimeFormat timestampFormat;
    private final Spelling givenOrder;
    private @Nullable Kind kind;
    private boolean needsOrder;
    private boolean dayFirst;
    private boolean monthFirst;
    private boolean fitsDateFormat;
    private boolean fitsTimestampFormat;

    TimeEvidence(Notation notation) {
        time = new TimeText(notation.local());
        dateFormat = notation.formatOf(Kind.DATE);
        timestampFormat = notation.formatOf(Kind.TIMESTAMP);
        givenOrder = notation.dateOrder();
        dayFirst = givenOrder != Spelling.MONTH_FIRST;
        monthFirst = givenOrder != Spelling.DAY_FIRST;
        fitsDateFormat = dateFormat != null;
        fitsTimestampFormat = timestampFormat != null;
    }

    boolean isPossible() {
        return dayFirst || monthFirst || fitsFormat();
    }

    boolean fitsFormat() {
        return fitsDateFormat || fitsTimestampFormat;
    }

    void add(TextScan text) {
        fitsDateFormat = fitsDateFormat && fits(text, dateFormat, Kind.DATE);
        fitsTimestampFormat = fitsTimestampFormat && fits(text, timestampFormat, Kind.TIMESTAMP);
        if ((dayFirst || monthFirst) && addOrder(text)) {
            addKind(time.kind);
        } else {
            ruleOut();
        }
    }

    /** Takes in a value if it is an ISO date or timestamp that has no say in the order, and returns whether it is. */
    boolean addShort(byte[] bytes, int start, int end) {
        boolean date = ShortValues.date(bytes, start, end) != ShortValues.DECLINED;
        if (fitsFormat() || (!date && ShortValues.timestamp(bytes, start, end) == ShortValues.DECLINED)) {
            return false;
        }
        addKind(date ? Kind.DATE : Kind.TIMESTAMP);
        return true;
    }

    private static boolean fits(TextScan text, @Nullable TimeFormat format, Kind kind) {
        return format != null && TimeText.readFormatted(text, format, kind) != TimeText.NO_DAY;
    }

    /** Takes in what a value says of the order, or returns false if it is no date or time in either. */
    boolean addOrder(TextScan text) {
        boolean shaped = time.read(text);
        boolean asDayFirst = shaped && time.day(Spelling.DAY_FIRST) != TimeText.NO_DAY;
        boolean asMonthFirst = shaped && time.day(Spelling.MONTH_FIRST) != TimeText.NO_DAY;
        if (!asDayFirst && !asMonthFirst) {
            return false;
        }
        dayFirst &= asDayFirst;
        monthFirst &= asMonthFirst;
        needsOrder |= time.needsOrder();
        return true;
    }

    private void addKind(@Nullable Kind other) {
        if (kind == null || other == null || kind == other) {
            kind = kind == null ? other : kind;
        } else if (isLocalDatetime(kind) && isLocalDatetime(other)) {
            kind = Kind.TIMESTAMP;
        } else {
            ruleOut();
        }
    }

    private static boolean isLocalDatetime(Kind kind) {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    private void ruleOut() {
        dayFirst = false;
        monthFirst = false;
    }

    void addAll(TimeEvidence other) {
        dayFirst &= other.dayFirst;
        monthFirst &= other.monthFirst;
        needsOrder |= other.needsOrder;
        fitsDateFormat &= other.fitsDateFormat;
        fitsTimestampFormat &= other.fitsTimestampFormat;
        addKind(other.kind);
    }

    Spelling order() {
        if (givenOrder != Spelling.PLAIN || !needsOrder) {
            return givenOrder;
        } else if (dayFirst == monthFirst) {
            return dayFirst ? Spelling.AMBIGUOUS : Spelling.PLAIN;
        }
        return dayFirst ? Spelling.DAY_FIRST : Spelling.MONTH_FIRST;
    }

    /** Returns the reading of a column that has values, and for which dates or times are possible. */
    Reading reading() {
        return fitsFormat()
                ? Reading.found(fitsDateFormat ? Type.DATE : Type.TIMESTAMP, Spelling.FORMAT)
                : Reading.found(Type.of(requireNonNull(kind)), order());
    }
}
