package dev.tufa.adapter.text;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.BinarySyntax;
import dev.tufa.exec.value.Utf8;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the reading that keeps every value of a column unchanged. The evidence of separate parts of a file adds up. */
public final class Evidence {
    /** An escaped byte after another byte. In a nested value its backslash may be doubled. */
    private static final Pattern NESTED_HEX_ESCAPE = Pattern.compile("\\p{Alnum}\\\\{1,2}x\\p{XDigit}{2}");

    private final Notation notation;
    private final @Nullable Type declared;
    private final boolean holdsBinary;
    private final TextScan text = new TextScan();
    private final ShortValues shortWithPoint = new ShortValues('.');
    private final ShortValues shortWithComma = new ShortValues(',');
    private final NumberText number;
    private final NumberEvidence withPoint;
    private final NumberEvidence withComma;
    private final TimeEvidence times;
    private boolean truths = true;
    private boolean empty = true;
    private boolean hexEscapes;

    public Evidence(Notation notation) {
        this(notation, null);
    }

    /** With a declared type only the spelling is sought, and text that is no such value is passed over. */
    public Evidence(Notation notation, @Nullable Type declared) {
        this.notation = notation;
        this.declared = declared;
        this.holdsBinary = declared != null && holdsBinary(declared);
        this.number = new NumberText(notation.local());
        this.withPoint = new NumberEvidence(notation.decimalMark() != ',');
        this.withComma = new NumberEvidence(notation.decimalMark() != '.');
        this.times = new TimeEvidence(notation);
    }

    private static boolean holdsBinary(Type type) {
        return type.kind() == Kind.VARBINARY || type.children().stream().anyMatch(child -> holdsBinary(child.type()));
    }

    /** Takes in a value that is not NULL. */
    public void add(byte[] bytes, int start, int end) {
        if (holdsBinary) {
            hexEscapes = hexEscapes || showsHexEscapes(bytes, start, end);
        } else if (!addShort(bytes, start, end)) {
            addAny(bytes, start, end);
        }
    }

    private boolean showsHexEscapes(byte[] bytes, int start, int end) {
        return requireNonNull(declared).kind().isNested()
                ? NESTED_HEX_ESCAPE.matcher(Utf8.decode(bytes, start, end)).find()
                : BinarySyntax.hasInnerHexEscape(bytes, start, end);
    }

    /** Takes the short way once the column can only be one of numbers, or only one of times. */
    private boolean addShort(byte[] bytes, int start, int end) {
        boolean numbers = declared != null ? declared.kind().isNumeric() : withPoint.possible || withComma.possible;
        if (empty || (declared == null && truths)) {
            return false;
        } else if (!numbers) {
            return times.addShort(bytes, start, end);
        }
        return (declared != null || !times.isPossible())
                && addShortNumber(bytes, start < end && bytes[start] == '-' ? start + 1 : start, end);
    }

    private boolean addShortNumber(byte[] bytes, int start, int end) {
        ShortValues values = withPoint.possible ? shortWithPoint : shortWithComma;
        if (end - start > NumberText.SAFE_DOUBLE_DIGITS
                || values.magnitude(bytes, start, end) < 0
                || (values.places > 0 && withPoint.possible && withComma.possible)) {
            return false;
        }
        int wholeDigits = bytes[start] == '0' ? 0 : values.wholeDigits;
        withPoint.addShort(wholeDigits, values.places);
        withComma.addShort(wholeDigits, values.places);
        return true;
    }

    private void addAny(byte[] bytes, int start, int end) {
        text.open(bytes, start, end);
        empty = false;
        if (declared == null) {
            truths = truths && text.truth() >= 0;
            addNumber();
            if (times.isPossible()) {
                times.add(text);
            }
        } else if (declared.kind().isDatetime()) {
            times.addOrder(text);
        } else if (declared.kind().isNumeric() && (number.read(text, '.') || number.read(text, ','))) {
            addNumber();
        }
    }

    /** Takes in a value that its file marks as a string, so that it can be a date or a time but no number or truth. */
    public void addString(byte[] bytes, int start, int end) {
        truths = false;
        withPoint.possible = false;
        withComma.possible = false;
        add(bytes, start, end);
    }

    private void addNumber() {
        addNumber(withPoint, '.');
        if (withPoint.possible && withComma.possible && !number.hasPoint && !number.hasComma) {
            withComma.add(number);
        } else {
            addNumber(withComma, ',');
        }
    }

    private void addNumber(NumberEvidence numbers, char mark) {
        numbers.possible = numbers.possible && number.read(text, mark) && (declared != null || !number.code);
        if (numbers.possible) {
            numbers.add(number);
        }
    }

    public void addAll(Evidence other) {
        empty &= other.empty;
        truths &= other.truths;
        hexEscapes |= other.hexEscapes;
        withPoint.addAll(other.withPoint);
        withComma.addAll(other.withComma);
        times.addAll(other.times);
    }

    /** Whether no further value can change the reading. */
    public boolean isText() {
        return declared == null
                ? !truths && !withPoint.possible && !withComma.possible && !times.isPossible()
                : !declared.kind().isNumeric() && !declared.kind().isDatetime() && holdsBinary == hexEscapes;
    }

    /** Whether more values could change a reading of this evidence although a {@link ValueReader} accepts them. */
    public boolean leavesOpen(Reading reading) {
        return reading.spelling() == Spelling.AMBIGUOUS || (reading.takesAnyText() && !isText());
    }

    /** Returns the reading of a column by itself, in which 1.234 has a decimal point. */
    public Reading reading() {
        return reading(true, true);
    }

    /** Returns the readings of the columns of a file whose fields are separated by {@code delimiter}. */
    public static List<Reading> readings(List<Evidence> columns, char delimiter) {
        boolean points = columns.stream().anyMatch(column -> column.proves(column.withPoint, column.withComma));
        boolean commas = columns.stream().anyMatch(column -> column.proves(column.withComma, column.withPoint));
        // Semicolons are what spreadsheets write where the comma is the decimal mark.
        boolean pointIsUsual = delimiter == ',' || (!commas && (points || delimiter != ';'));
        return columns.stream()
                .map(column -> column.reading(pointIsUsual, delimiter != ','))
                .toList();
    }

    private boolean proves(NumberEvidence numbers, NumberEvidence others) {
        return numbers.possible && !others.possible;
    }

    private Reading reading(boolean pointIsUsual, boolean commaIsLikely) {
        if (declared != null && hexEscapes) {
            return new Reading(declared, Spelling.HEX_ESCAPES, true);
        } else if (declared != null) {
            return new Reading(
                    declared, declared.kind().isDatetime() ? times.order() : numberSpelling(pointIsUsual), true);
        } else if (empty) {
            return Reading.found(Type.VARCHAR, Spelling.EMPTY);
        } else if (times.isPossible()) {
            return times.reading();
        } else if (truths) {
            return Reading.found(Type.BOOLEAN, Spelling.PLAIN);
        }
        // Between commas, "1,5" is as likely a list.
        boolean commas = withComma.possible && (commaIsLikely || notation.decimalMark() == ',');
        Type type = withPoint.possible ? withPoint.type(notation) : commas ? withComma.type(notation) : Type.VARCHAR;
        return type.kind() == Kind.VARCHAR ? Reading.TEXT : Reading.found(type, numberSpelling(pointIsUsual));
    }

    private Spelling numberSpelling(boolean pointIsUsual) {
        if (notation.decimalMark() != Notation.UNKNOWN) {
            return notation.decimalMark() == ','
                    ? Spelling.DECIMAL_COMMA
                    : notation.local() ? Spelling.GROUPING_COMMA : Spelling.PLAIN;
        } else if (!withPoint.possible) {
            return withComma.possible ? Spelling.DECIMAL_COMMA : Spelling.PLAIN;
        } else if (!withComma.possible) {
            return withPoint.sawComma || declared != null ? Spelling.GROUPING_COMMA : Spelling.PLAIN;
        }
        return withPoint.sawComma || (withPoint.sawPoint && !pointIsUsual) ? Spelling.AMBIGUOUS : Spelling.PLAIN;
    }
}
