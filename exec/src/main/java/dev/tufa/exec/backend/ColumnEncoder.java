package dev.tufa.exec.backend;

import dev.tufa.exec.backend.StoredColumn.Header;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MeasuredWords;
import dev.tufa.exec.column.Nesting;
import dev.tufa.exec.column.Origin;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Chooses an encoding for a vector's values, and stores them in it. It leaves the vector as it was. */
record ColumnEncoder(Storage storage, Origin origin) {
    Column encode(Type type, Vector values) {
        checkForm(type, values);
        Header header = new Header(type, values.count(), validity(type, values), origin);
        if (type.kind().isNested()) {
            return nested(header, Nesting.split(type, values));
        } else if (type.kind().isBytes() && values.dictionary() == null) {
            return text(header, PlainText.of(values));
        }
        MeasuredWords highs = MeasuredWords.ofHighs(values);
        MeasuredWords words = MeasuredWords.of(values);
        if (highs != null || type.kind().isFloating()) {
            return new WordColumn(header, store(words), highs == null ? null : store(highs));
        }
        boolean sorted = words.isSorted();
        return new ExactColumn(header, store(words), values.dictionary(), sorted, sorted ? SortedRuns.of(words) : null);
    }

    /** Repeats a vector's only value, which is not nested, in constant space. */
    Column repeat(Type type, Vector value, int count) {
        boolean isNull = value.isNull(0) && count > 0;
        if (isNull) {
            Cells.checkNullAllowed(type);
        }
        Header header = new Header(type, count, isNull ? Validity.none(count) : null, origin);
        if (type.kind().isBytes()) {
            return repeatFirst(header, PlainText.of(value));
        }
        Words highs = value.highs() == null ? null : new ConstantWords(value.high(0), count);
        Words words = new ConstantWords(value.words()[0], count);
        return highs != null || type.kind().isFloating()
                ? new WordColumn(header, words, highs)
                : new ExactColumn(header, words, null, false, null);
    }

    /** Throws unless the values have the physical form of {@code type}. */
    static void checkForm(Type type, Vector values) {
        if (values.count() > 0 && !sameForm(values.type(), type)) {
            throw new TufaException(
                    SqlState.DATATYPE_MISMATCH,
                    "cannot copy " + values.type().sqlName() + " into " + type.sqlName() + "; cast it first");
        }
    }

    private static boolean sameForm(Type source, Type target) {
        Kind from = source.kind();
        Kind to = target.kind();
        if (from != to) {
            return (from.isExactWord() && to.isExactWord()) || (from.isFloating() && to.isFloating());
        }
        boolean same = source.children().size() == target.children().size();
        for (int i = 0; same && i < source.children().size(); i++) {
            same = sameForm(source.child(i), target.child(i));
        }
        return same;
    }

    private @Nullable Validity validity(Type type, Vector values) {
        MeasuredWords bits = MeasuredWords.ofValidity(values);
        if (bits == null) {
            return null;
        }
        Cells.checkNullAllowed(type);
        int nullCount = values.count();
        for (long word : bits.words()) {
            nullCount -= Long.bitCount(word);
        }
        return new Validity(store(bits), nullCount);
    }

    private Words store(MeasuredWords words) {
        return words.width() == 0 ? new ConstantWords(words.base(), words.count()) : storage.words(words);
    }

    private Column text(Header header, PlainText text) {
        if (text.isConstant()) {
            return repeatFirst(header, text);
        }
        return new TextColumn(
                header,
                storage.offsets(text.offsets()),
                storage.bytes(text.bytes(), text.start(), text.length()),
                text.longestBytes());
    }

    private static Column repeatFirst(Header header, PlainText text) {
        return new ExactColumn(header, new ConstantWords(0, header.count()), text.toDictionary(1), false, null);
    }

    private Column nested(Header header, Nesting parts) {
        Type type = header.type();
        Column[] children = new Column[type.children().size()];
        Arrays.setAll(children, i -> encode(Nesting.childType(type, i), parts.child(i)));
        return new NestedColumn(header, type.kind() == Kind.STRUCT ? null : storage.offsets(parts.offsets()), children);
    }
}
