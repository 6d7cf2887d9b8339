package dev.tufa.adapter.parquet;

import com.google.common.primitives.Ints;
import dev.tufa.adapter.parquet.page.Codes;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of a chunk's dictionary, converted once. Text stays coded, and other values are looked up. */
final class CodedValues {
    /** A column seldom has more filters, unless their bounds keep changing. */
    private static final int MOST_TESTS = 4;

    private final Conversion conversion;
    private final Vector entries;
    private final boolean converted;
    private final @Nullable CommonDictionary text;
    /** The entries if each is one word, in an array whose bounds are then the check of the codes. */
    private final long @Nullable [] words;

    private final List<Verdicts> verdicts = new ArrayList<>();
    private int[] codes = {};

    CodedValues(Vector physical, Conversion conversion) {
        this.conversion = conversion;
        Vector copy = conversion.step() == Conversion.SAME ? physical : copyOf(physical);
        this.converted = tryToConvert(copy, conversion);
        this.entries = converted ? copy : physical;
        this.text = converted && conversion.type().kind() == Kind.VARCHAR ? CommonDictionary.of(copy) : null;
        this.words = converted && !copy.type().kind().isBytes() && copy.highs() == null ? exactWords(copy) : null;
    }

    private static Vector copyOf(Vector values) {
        Vector copy = new Vector(values.type());
        copy.append(values);
        return copy;
    }

    private static long[] exactWords(Vector values) {
        return values.words().length == values.count() ? values.words() : Arrays.copyOf(values.words(), values.count());
    }

    /** An entry that cannot be converted is an error only for a row that uses it. */
    private static boolean tryToConvert(Vector values, Conversion conversion) {
        try {
            conversion.apply(values);
            return true;
        } catch (TufaException e) {
            return false;
        }
    }

    @Nullable
    Dictionary dictionary() {
        return text == null ? null : text.dictionary;
    }

    /** Returns what a test says of each entry, or null if the entries are neither words nor read as codes. */
    @Nullable
    Verdicts verdicts(WordTest test) {
        for (Verdicts known : verdicts) {
            if (known.test.isSame(test)) {
                return known;
            }
        }
        if ((words == null && text == null) || verdicts.size() == MOST_TESTS) {
            return null;
        }
        verdicts.add(new Verdicts(test, text == null ? entries : text.codesAsVector()));
        return verdicts.get(verdicts.size() - 1);
    }

    /** Turns a vector of codes into the values that they stand for. */
    void lookUp(Vector values) {
        int count = values.count();
        if (words != null) {
            lookUp(words, values.resetWords(conversion.type(), count), count);
            values.setRange(entries.min(), entries.max());
            return;
        } else if (text != null) {
            lookUp(text.codes, values.resetCodes(conversion.type(), count, text.dictionary), count);
            return;
        }
        checkCodes(values.words(), count, entries.count() - 1);
        codes = Ints.ensureCapacity(codes, count, count);
        long[] wide = values.words();
        for (int i = 0; i < count; i++) {
            codes[i] = (int) wide[i];
        }
        entries.read(SelectionVector.borrow(codes, count), values);
        if (!converted) {
            conversion.apply(values);
        }
    }

    private static void lookUp(long[] entries, long[] words, int count) {
        try {
            for (int i = 0; i < count; i++) {
                words[i] = entries[(int) words[i]];
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            throw Codes.unknown();
        }
    }

    private static void checkCodes(long[] codes, int count, long last) {
        long beyond = 0;
        for (int i = 0; i < count; i++) {
            beyond |= last - codes[i];
        }
        if (beyond < 0) {
            throw Codes.unknown();
        }
    }
}
