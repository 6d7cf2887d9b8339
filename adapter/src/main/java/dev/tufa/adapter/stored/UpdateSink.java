package dev.tufa.adapter.stored;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.table.Sink;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker's end of an update. Where all the rows of a segment arrive in order, its successor takes over the chunks of
 * the columns that are not assigned, and those are never read. If the rows break off, it copies them after all.
 */
final class UpdateSink implements Sink {
    private final StoredTable read;
    private final BitSet kept;
    private final Storage storage;
    private final SegmentBuilder builder;
    private final SegmentSink rows;
    private final Vector scratch = new Vector();
    /** The segment whose first rows the builder has, in the assigned columns only. */
    private @Nullable Segment source;

    private long keptBytes;

    /** Takes a sink that fills the builder. At least one column is not kept. */
    UpdateSink(StoredTable read, BitSet kept, Storage storage, SegmentBuilder builder, SegmentSink rows) {
        this.read = read;
        this.kept = kept;
        this.storage = storage;
        this.builder = builder;
        this.rows = rows;
    }

    @Override
    public void beginMorsel(long number) {
        breakOff();
        rows.beginMorsel(number);
    }

    @Override
    public void accept(MaterializedBatch batch) {
        long first = firstOfConsecutive(batch.read(read.schema().size(), scratch));
        if (source != null && first != source.rows().id(0) + builder.rowCount()) {
            breakOff();
        }
        if (source == null && first >= 0) {
            begin(first);
        }
        Segment whole = source;
        if (whole == null || builder.rowCount() + batch.rowCount() > whole.rowCount()) {
            breakOff();
            rows.accept(batch);
            return;
        }
        for (int column = kept.nextClearBit(0); column < whole.columnCount(); column = kept.nextClearBit(column + 1)) {
            rows.add(column, batch.column(column), batch.selection());
        }
        if (builder.rowCount() == whole.rowCount()) {
            source = null;
            rows.emit(builder.buildKeeping(whole, kept, read.columns()));
        } else if (!builder.mayGoOnWithout(keptBytes)) {
            breakOff();
        }
    }

    /** Returns -1 unless each id follows the one before. */
    private static long firstOfConsecutive(Vector ids) {
        long[] words = ids.words();
        long gaps = ids.count() == 0 || Summary.nullCount(ids) > 0 ? 1 : 0;
        for (int row = 1; row < ids.count(); row++) {
            gaps |= words[row] - words[row - 1] - 1;
        }
        return gaps == 0 ? words[0] : -1;
    }

    /** Starts on the segment that begins with an id, unless it has gaps or will be merged with others. */
    private void begin(long id) {
        Segment segment = read.segmentFrom(id);
        if (segment == null
                || segment.rows().id(0) != id
                || segment.rows().lastId() - id + 1 != segment.rowCount()
                || storage.fill(List.of(segment)) < Storage.RUNT) {
            return;
        }
        rows.flush();
        keptBytes = kept.stream()
                .mapToLong(column -> segment.chunk(column).summary().expandedBytes())
                .sum();
        source = builder.mayGoOnWithout(keptBytes) ? segment : null;
    }

    private void breakOff() {
        Segment segment = source;
        if (segment != null) {
            source = null;
            SelectionVector taken = SelectionVector.all(builder.rowCount());
            kept.stream().forEach(column -> builder.add(column, segment, taken));
            rows.flushIfFull();
        }
    }

    @Override
    public void finish() {
        breakOff();
        rows.finish();
    }
}
