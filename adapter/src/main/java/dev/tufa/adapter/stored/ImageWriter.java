package dev.tufa.adapter.stored;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one {@link TableImage}. */
final class ImageWriter {
    /** How an image begins. */
    static final int WHOLE = 1;

    static final int DIFFERENCE = 2;

    /** The steps that make a list of segments. */
    static final int END = 0;

    static final int KEEP = 1;
    static final int DELETE_ROWS = 2;
    static final int ADD = 3;

    /** Where a chunk's block is. */
    static final int IN_FILE = 1;

    static final int INLINE = 2;

    private final ChunkFiles files;
    private final ByteArrayDataOutput out = ByteStreams.newDataOutput();
    private final Set<Long> named = new HashSet<>();
    private int inlineBytes;

    ImageWriter(ChunkFiles files, int inlineBytes) {
        this.files = files;
        this.inlineBytes = inlineBytes;
    }

    TableImage write(@Nullable StoredTable before, StoredTable after) {
        out.write(before == null ? WHOLE : DIFFERENCE);
        ImageFields.writeNumber(after.nextId(), out);
        for (int column = 0; column < after.schema().size(); column++) {
            DistinctSketch earlier = before == null
                    ? DistinctSketch.EMPTY
                    : before.columns().get(column).sketch();
            ImageFields.writeSketch(earlier, after.columns().get(column).sketch(), out);
        }
        writeSegments(before == null ? List.of() : before.sealed(), after.sealed());
        writeSegments(before == null ? List.of() : before.tail(), after.tail());
        writeKeys(after.keys());
        return new TableImage(out.toByteArray(), named);
    }

    /** Walks both lists at once, which ascend by row id. */
    private void writeSegments(List<Segment> before, List<Segment> after) {
        int old = 0;
        int index = 0;
        while (index < after.size()) {
            Segment segment = after.get(index);
            while (old < before.size()
                    && before.get(old).rows().lastId() < segment.rows().lastId()) {
                old++;
            }
            int same = before == after ? after.size() : sameRun(before, old, after, index);
            if (same > 0) {
                out.write(KEEP);
                ImageFields.writeNumber(old, out);
                ImageFields.writeNumber(same, out);
            } else if (old < before.size() && segment.onlyLacksRowsOf(before.get(old))) {
                out.write(DELETE_ROWS);
                ImageFields.writeNumber(old, out);
                ImageFields.writeWords(
                        segment.rows().deletedSince(before.get(old).rows()), out);
            } else {
                out.write(ADD);
                writeSegment(segment);
            }
            old += same;
            index += Math.max(1, same);
        }
        out.write(END);
    }

    private static int sameRun(List<Segment> before, int old, List<Segment> after, int index) {
        int length = 0;
        while (old + length < before.size()
                && index + length < after.size()
                && before.get(old + length) == after.get(index + length)) {
            length++;
        }
        return length;
    }

    private void writeSegment(Segment segment) {
        SegmentRows rows = segment.rows();
        ImageFields.writeNumber(rows.count(), out);
        ImageFields.writeNumber(rows.id(0), out);
        ImageFields.writeWords(rows.scatteredIds(), out);
        ImageFields.writeWords(rows.deletedSince(SegmentRows.consecutive(0, rows.count())), out);
        Iterator<byte[]> inline = segment.writeChunks(chunk -> chunk.durablePlace() == null, files, inlineBytes)
                .iterator();
        for (int column = 0; column < segment.columnCount(); column++) {
            ImageFields.writeSummary(segment.chunk(column).summary(), out);
            Place place = segment.chunk(column).durablePlace();
            if (place == null) {
                out.write(INLINE);
                byte[] block = inline.next();
                inlineBytes -= block.length;
                ImageFields.writeBlock(block, out);
            } else {
                writePlace(place);
            }
        }
    }

    private void writePlace(Place place) {
        out.write(IN_FILE);
        ImageFields.writeNumber(place.extent().file(), out);
        ImageFields.writeNumber(place.extent().offset(), out);
        ImageFields.writeNumber(place.extent().length(), out);
        ImageFields.writeNumber(place.checksum(), out);
        named.add(place.extent().file());
    }

    /** Writes the greatest value of each key that has ascended so far, which spares the next insert an index. */
    private void writeKeys(List<KeyState> keys) {
        for (KeyState state : keys) {
            KeyValues greatest = state.greatest();
            if (greatest != null) {
                ImageFields.writeNumber(state.key().columns().size(), out);
                for (int i = 0; i < state.key().columns().size(); i++) {
                    ImageFields.writeNumber(state.key().columns().get(i), out);
                    ImageFields.writeValues(greatest.column(i), out);
                }
            }
        }
        ImageFields.writeNumber(0, out);
    }
}
