package dev.tufa.exec.buffer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An ordered sequence of rows that can be read any number of times. Rows are gathered into chunks, which stay in memory
 * until a reservation is refused, and go to the query's spill file from then on.
 *
 * <p>One thread appends and then calls {@link #finish}; after that any number may read. It is closed with the query, if
 * not before.
 */
public final class BatchBuffer implements Sink, AutoCloseable {
    private static final long MIN_CHUNK_BYTES = 8 << 10;
    private static final long MIN_CHUNK_BYTES_PER_COLUMN = 128;
    private static final long MAX_CHUNK_BYTES = 256 << 10;
    private static final int MIN_SPILLED_CHUNKS = 4;
    private static final int MOST_FRAMES_PER_CHUNK = 16;
    private static final int BYTES_PER_SPILLED_CHUNK = 160;
    /** So many buffers may be filling or being read at once, as partitions or runs, and must fit the memory limit. */
    private static final int BUFFERS_PER_WORKER = 256;

    private final Context context;
    private final Schema schema;
    private final long chunkBytes;
    private final ChunkStage stage;
    private final boolean ownsStage;
    private final StagedRows staged;
    private final Reservation chunkMemory;
    private final Reservation indexMemory;
    private final List<Chunk> chunks = new ArrayList<>();
    private final Set<Object> dictionaries = Sets.newIdentityHashSet();
    private long rowCount;
    private long valueBytes;
    private boolean spilled;

    /** The last chunk, while more frames may join it. */
    private @Nullable SpilledChunk open;

    public BatchBuffer(Context context, Schema schema) {
        this(context, schema, null);
    }

    /** A buffer that shares a stage is filled by {@link #acceptWhole} alone. */
    BatchBuffer(Context context, Schema schema, @Nullable ChunkStage shared) {
        this.context = context;
        this.schema = schema;
        this.chunkBytes = chunkBytes(context, schema);
        this.ownsStage = shared == null;
        this.stage = shared == null ? newStage(context, schema) : shared;
        this.staged = stage.rows();
        this.chunkMemory = context.reserve();
        this.indexMemory = context.reserve();
        context.owner().onRelease(this::close);
    }

    static ChunkStage newStage(Context context, Schema schema) {
        return new ChunkStage(context, schema, 2 * chunkBytes(context, schema));
    }

    static long chunkBytes(Context context, Schema schema) {
        return Math.max(chunkBytes(context, BUFFERS_PER_WORKER), minChunkBytes(schema.size()));
    }

    /** Returns the size of chunks of which so many fit a worker's share of the budget. */
    static long chunkBytes(Context context, int count) {
        long share = context.workerShareBytes() / count;
        return Math.max(MIN_CHUNK_BYTES, Math.min(MAX_CHUNK_BYTES, share));
    }

    /** Each column costs about as much to stage and to write as a dozen of its values. */
    static long minChunkBytes(int columns) {
        return Math.max(MIN_CHUNK_BYTES, MIN_CHUNK_BYTES_PER_COLUMN * columns);
    }

    /** Whether rows that take this many bytes take clearly more than the buffers that would spill them. */
    public static boolean isWorthSpilling(Context context, long bytes) {
        return bytes > MIN_SPILLED_CHUNKS * chunkBytes(context, BUFFERS_PER_WORKER);
    }

    /** Copies the selected rows of a batch, which may be borrowed and of any size. */
    @Override
    public void accept(MaterializedBatch batch) {
        int step = context.tuning().batchRows();
        for (int from = 0; from < batch.rowCount(); from += step) {
            staged.append(batch.select(batch.selection().slice(from, Math.min(step, batch.rowCount() - from))));
            if (staged.usedBytes() >= chunkBytes
                    || staged.rowCount() >= context.tuning().segmentRows()) {
                seal();
            }
            stage.reserve();
        }
        rowCount += batch.rowCount();
    }

    /** Copies the selected rows of a batch as one chunk or frame, and leaves the stage empty. */
    void acceptWhole(MaterializedBatch batch) {
        staged.append(batch);
        seal();
        rowCount += batch.rowCount();
    }

    /** Seals the rows that have been appended so far, so that they can be read. */
    @Override
    public void finish() {
        if (staged.rowCount() > 0) {
            seal();
        }
        open = null;
        if (ownsStage) {
            stage.release();
        }
    }

    private void seal() {
        long bytes = staged.usedBytes();
        valueBytes += bytes;
        if (spilled) {
            writeStaged(bytes);
        } else {
            keepStaged();
        }
        stage.clear();
    }

    private void keepStaged() {
        MaterializedBatch copy = context.materialize(staged.batch());
        chunks.add(new Chunk(copy, null));
        if (!chunkMemory.tryGrow(copy.memorySize(dictionaries))) {
            spill();
        }
    }

    /** Moves all chunks to disk, and sends later ones straight there. */
    public void spill() {
        spilled = true;
        for (int i = 0; i < chunks.size(); i++) {
            MaterializedBatch batch = chunks.get(i).batch();
            if (batch != null) {
                context.checkCancelled();
                chunks.set(i, new Chunk(null, write(Frame.write(batch, new byte[0]), batch.rowCount(), 0, 1)));
                batch.close();
            }
        }
        dictionaries.clear();
        chunkMemory.close();
    }

    private SpilledChunk write(Frame.Written frame, int rows, long bytes, int frames) {
        SpilledChunk chunk = new SpilledChunk(context, frames, frame, bytes);
        chunk.tryAdd(frame, rows, bytes);
        indexMemory.grow(BYTES_PER_SPILLED_CHUNK);
        return chunk;
    }

    private void writeStaged(long bytes) {
        context.checkCancelled();
        Frame.Written frame = stage.frame();
        if (open == null || !open.tryAdd(frame, staged.rowCount(), bytes)) {
            // The room grows with the buffer, so that little of it stays empty.
            long fitting = Math.min(MOST_FRAMES_PER_CHUNK, chunkBytes / Math.max(1, bytes));
            open = write(frame, staged.rowCount(), bytes, (int) Math.max(1, Math.min(fitting, chunks.size())));
            chunks.add(new Chunk(null, open));
        }
    }

    public boolean isSpilled() {
        return spilled;
    }

    public long rowCount() {
        return rowCount;
    }

    long valueBytes() {
        return valueBytes;
    }

    public int rowCount(int chunk) {
        return chunks.get(chunk).rowCount();
    }

    /** Returns the bytes of the chunks that are in memory. */
    public long heldBytes() {
        return chunkMemory.bytes();
    }

    public int chunkCount() {
        return chunks.size();
    }

    /** Returns a chunk, with all of its positions selected. The caller closes it, before the buffer. */
    public MaterializedBatch read(int index) {
        Chunk chunk = chunks.get(index);
        MaterializedBatch batch = chunk.batch();
        return batch != null
                ? batch.select(batch.selection())
                : requireNonNull(chunk.spilled()).read(schema);
    }

    /** Returns all rows, reading each chunk when it is reached; see {@link SpilledChunk#lend}. */
    Iterator<MaterializedBatch> lend() {
        return Iterators.concat(Iterators.transform(chunks.iterator(), this::lend));
    }

    private Iterator<MaterializedBatch> lend(Chunk chunk) {
        MaterializedBatch batch = chunk.batch();
        return batch != null
                ? Iterators.singletonIterator(batch.select(batch.selection()))
                : requireNonNull(chunk.spilled()).lend(schema);
    }

    public BatchReader reader() {
        return BatchReader.of(chunks.size(), this::read);
    }

    /** Returns the chunks as morsels. */
    public List<Split> splits() {
        return IntStream.range(0, chunks.size()).mapToObj(this::split).toList();
    }

    public Split split(int chunk) {
        return Split.of(rowCount(chunk), () -> BatchReader.of(() -> read(chunk)));
    }

    /** Gives back the memory, and the room in the spill file. */
    @Override
    public void close() {
        for (Chunk chunk : chunks) {
            if (chunk.batch() != null) {
                chunk.batch().close();
            } else {
                requireNonNull(chunk.spilled()).discard();
            }
        }
        chunks.clear();
        dictionaries.clear();
        if (ownsStage) {
            stage.release();
        }
        chunkMemory.close();
        indexMemory.close();
    }

    /** Rows that are either in memory or on disk. */
    private record Chunk(
            @Nullable MaterializedBatch batch, @Nullable SpilledChunk spilled) {
        int rowCount() {
            return batch != null ? batch.rowCount() : requireNonNull(spilled).rowCount();
        }
    }
}
