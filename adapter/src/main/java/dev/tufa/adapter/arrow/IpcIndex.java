package dev.tufa.adapter.arrow;

import com.google.common.collect.Lists;
import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Reservation;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/** The schema of an IPC file or stream, and where its record batches and dictionaries lie. Immutable once read. */
final class IpcIndex {
    static final String MAGIC = "ARROW1";
    private static final int TRAILER_BYTES = Integer.BYTES + MAGIC.length();

    /** A record batch, which unless it is compressed can be read from any row on. */
    record Entry(long offset, long bytes, long rowCount, long rowsBefore, boolean isCompressed) {}

    private final List<Entry> batches = new ArrayList<>();

    /** For each id, the offsets of a dictionary and its deltas, by the offset from which on it is in force. */
    private final Map<Long, NavigableMap<Long, List<Long>>> dictionaries = new HashMap<>();

    private final Runnable checkCancelled;
    private final boolean isStream;
    private final ArrowSchema schema;
    private long rowCount;

    private IpcIndex(IpcInput input, Runnable checkCancelled) {
        this.checkCancelled = checkCancelled;
        this.isStream = !hasText(input, 0, MAGIC);
        this.schema = isStream ? readStream(input) : readFile(input);
    }

    static IpcIndex read(IpcInput input, Runnable checkCancelled) {
        Damage.check(input.size() > 0, "it is empty");
        if (hasText(input, 0, "FEA1")) {
            throw TufaException.unsupported("version 1 of Feather");
        }
        return Flatbuffers.follow(() -> new IpcIndex(input, checkCancelled));
    }

    private static boolean hasText(IpcInput input, long offset, String text) {
        return input.size() >= text.length()
                && input.read(offset, text.length()).equals(StandardCharsets.US_ASCII.encode(text));
    }

    private ArrowSchema readStream(IpcInput input) {
        int first = input.read(0, Integer.BYTES).getInt();
        Damage.check(
                first == IpcMessage.MARKER || (first > 0 && first < input.size()),
                "it starts as neither a file nor a stream does");
        IpcMessage message = IpcMessage.at(input, 0);
        ArrowSchema fields = message.schema();
        for (long offset = message.end(); offset < input.size(); offset = message.end()) {
            Damage.check(!message.isEnd(), "more bytes follow the end of the stream");
            message = IpcMessage.at(input, offset);
            if (!message.isEnd()) {
                add(offset, message);
            }
        }
        return fields;
    }

    private ArrowSchema readFile(IpcInput input) {
        Damage.check(
                input.size() >= MAGIC.length() + TRAILER_BYTES && hasText(input, input.size() - MAGIC.length(), MAGIC),
                "it is cut short, since its footer is missing");
        int length = input.read(input.size() - TRAILER_BYTES, Integer.BYTES).getInt();
        Footer footer = Footer.getRootAsFooter(input.read(input.size() - TRAILER_BYTES - length, length));
        long listedBytes = 0;
        for (int i = 0; i < (long) footer.dictionariesLength() + footer.recordBatchesLength(); i++) {
            boolean isDictionary = i < footer.dictionariesLength();
            Block block = isDictionary ? footer.dictionaries(i) : footer.recordBatches(i - footer.dictionariesLength());
            IpcMessage message = IpcMessage.at(input, block.offset());
            listedBytes += message.end() - block.offset();
            Damage.check(
                    listedBytes <= input.size() && isDictionary == (message.dictionary() != null),
                    "the footer does not agree with the messages");
            add(block.offset(), message);
        }
        return SchemaReader.read(Flatbuffers.required(footer.schema(), "a schema"), footer.version(), length);
    }

    private void add(long offset, IpcMessage message) {
        checkCancelled.run();
        DictionaryBatch dictionary = message.dictionary();
        if (dictionary == null) {
            RecordBatch header = message.header();
            batches.add(
                    new Entry(offset, message.end() - offset, header.length(), rowCount, header.compression() != null));
            rowCount += header.length();
            Damage.check(rowCount >= 0, "the batches are impossibly long");
            return;
        }
        NavigableMap<Long, List<Long>> versions = dictionaries.computeIfAbsent(dictionary.id(), id -> new TreeMap<>());
        if (versions.isEmpty() || !dictionary.isDelta()) {
            Damage.check(isStream || versions.isEmpty(), "a dictionary is replaced, which only a stream may do");
            versions.put(isStream ? offset : 0, new ArrayList<>());
        }
        versions.lastEntry().getValue().add(offset);
    }

    ArrowSchema schema() {
        return schema;
    }

    long rowCount() {
        return rowCount;
    }

    List<Entry> batches() {
        return batches;
    }

    /**
     * Returns the dictionaries in force for the message at an offset. Each comes with its later deltas too, which only
     * add entries, so that it is read once and not once for each delta.
     */
    ArrowDictionaries dictionariesAt(long offset, IpcInput input, Reservation memory) {
        return id -> {
            NavigableMap<Long, List<Long>> versions = dictionaries.get(id);
            Map.Entry<Long, List<Long>> version = versions == null ? null : versions.floorEntry(offset);
            return version == null ? null : new Version(version.getValue(), input, memory);
        };
    }

    /** Equal whichever reader's input it is read through. */
    private final class Version implements ArrowDictionaries.Values {
        private final List<Long> offsets;
        private final IpcInput input;
        private final Reservation memory;

        Version(List<Long> offsets, IpcInput input, Reservation memory) {
            this.offsets = offsets;
            this.input = input;
            this.memory = memory;
        }

        @Override
        public List<ArrowBatch> batches() {
            return Lists.transform(
                    offsets, offset -> IpcMessage.at(input, offset).batch(memory));
        }

        @Override
        public ArrowDictionaries dictionaries(int batch) {
            return dictionariesAt(offsets.get(batch), input, memory);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Version version && offsets.get(0).equals(version.offsets.get(0));
        }

        @Override
        public int hashCode() {
            return offsets.get(0).hashCode();
        }
    }
}
