package dev.tufa.adapter.arrow;

import com.google.common.math.LongMath;
import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Turns the record batches of one Arrow source into batches of some of its columns. No length, offset or value is
 * trusted, and a value that its SQL type cannot hold exactly is an error. Threads may share a decoder, and so share its
 * dictionaries.
 */
public final class ArrowDecoder {
    private static final int DICTIONARY_STEP = 4096;

    private record Loaded(ArrowDictionaries.Values source, Vector entries) {
        long memorySize() {
            Dictionary text = entries.dictionary();
            return entries.memorySize() + (text == null ? 0 : text.memorySize());
        }
    }

    private final ArrowSchema schema;
    private final List<Integer> columns;
    private final boolean truncateTimes;

    /** The last dictionary of each field. */
    private final IdentityHashMap<ArrowField, Loaded> loaded = new IdentityHashMap<>();

    private final AtomicLong dictionaryBytes = new AtomicLong();

    /**
     * Prepares to read the given columns, or refuses one whose type has no counterpart.
     *
     * @param truncateTimes whether to drop what is finer than a microsecond, or than a day in a date
     */
    public ArrowDecoder(ArrowSchema schema, List<Integer> columns, boolean truncateTimes) {
        schema.checkReadable(columns);
        this.schema = schema;
        this.columns = List.copyOf(columns);
        this.truncateTimes = truncateTimes;
    }

    /** Starts on a record batch, whose buffers must stay readable for as long as the result is used. */
    public RowRange open(ArrowBatch batch, ArrowDictionaries dictionaries) {
        Damage.check(batch.rowCount() >= 0, "a batch has a negative length");
        Allowance allowance = new Allowance();
        ArrayReader[] arrays = new ArrayBinder(batch, this, allowance, dictionaries).bind(schema.fields(), columns);
        return new RowRange(arrays, allowance, batch.rowCount());
    }

    /** Returns the memory that the dictionaries read so far take. */
    public long dictionaryBytes() {
        return dictionaryBytes.get();
    }

    boolean truncatesTimes() {
        return truncateTimes;
    }

    ByteOrder order() {
        return schema.order();
    }

    /** Returns the entries of a field's dictionary, in a vector that nothing changes. */
    synchronized Vector dictionary(ArrowField field, ArrowDictionaries dictionaries) {
        ArrowDictionaries.Values source = dictionaries.get(field.parameter());
        if (source == null) {
            throw Damage.of("the dictionary " + field.parameter() + " is missing");
        }
        Loaded last = loaded.get(field);
        if (last == null || !last.source().equals(source)) {
            last = new Loaded(source, load(field.child(1), source));
            Loaded replaced = loaded.put(field, last);
            dictionaryBytes.addAndGet(last.memorySize() - (replaced == null ? 0 : replaced.memorySize()));
        }
        return last.entries();
    }

    private Vector load(ArrowField field, ArrowDictionaries.Values source) {
        Allowance allowance = new Allowance();
        allowance.reset(Allowance.MAX_BYTES);
        Vector entries = new Vector(field.type());
        try {
            List<ArrowBatch> batches = source.batches();
            for (int i = 0; i < batches.size(); i++) {
                ArrayReader array = new ArrayBinder(batches.get(i), this, allowance, source.dictionaries(i))
                        .bind(List.of(field), List.of(0))[0];
                allowance.take(LongMath.saturatedMultiply(array.length, Allowance.ITEM_BYTES));
                for (long from = 0; from < array.length; from += DICTIONARY_STEP) {
                    entries.append(array.read(from, (int) Math.min(DICTIONARY_STEP, array.length - from), null));
                }
            }
        } catch (Allowance.Exceeded e) {
            throw Allowance.tooLarge("a dictionary");
        }
        return field.type().kind() == Kind.VARCHAR && entries.count() > 0 ? toCodes(entries) : entries;
    }

    /** Arrow's dictionaries may repeat an entry or hold NULL, and ours may not. */
    private static Vector toCodes(Vector entries) {
        int count = entries.count();
        Vector distinct = new Vector(entries.type());
        Map<ByteBuffer, Integer> seen = new HashMap<>();
        long[] codes = new long[count];
        for (int i = 0; i < count; i++) {
            int start = entries.starts()[i];
            int end = entries.ends()[i];
            Integer known = seen.putIfAbsent(ByteBuffer.wrap(entries.bytes(), start, end - start), distinct.count());
            codes[i] = known == null ? distinct.count() : known;
            if (known == null) {
                distinct.appendText(entries.bytes(), start, end);
            }
        }
        Vector coded = new Vector();
        Dictionary dictionary = PlainText.of(distinct).toDictionary(distinct.count());
        System.arraycopy(codes, 0, coded.resetCodes(entries.type(), count, dictionary), 0, count);
        coded.addNulls(entries);
        return coded;
    }
}
