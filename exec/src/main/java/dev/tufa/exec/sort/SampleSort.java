package dev.tufa.exec.sort;

import com.google.common.math.IntMath;
import com.google.common.primitives.Booleans;
import com.google.common.primitives.Longs;
import dev.tufa.exec.column.CountingSort;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Tasks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts any number of entries by dealing them into buckets between sampled splitters, which tasks then sort in cache.
 * A window that is common in the sample gets a bucket of its own, and that is dealt again on the next window, so skew
 * and long common prefixes leave no task with most of the work.
 */
final class SampleSort {
    private static final int CHUNK_ENTRIES = 1 << 15;
    /** So many, and the copy that sorting them takes, stay in a core's own cache. */
    private static final int BUCKET_ENTRIES = 1 << 14;

    private static final int MAX_SPLITTERS = 1023;
    private static final int SAMPLES_PER_BUCKET = 16;
    /** Bounds the stack; whatever still ties this deep is left to one task. */
    private static final int MAX_DEPTH = 16;

    /** Moves the rows within a page. With those of each bucket side by side, reading them in order misses few lines. */
    interface RowMover {
        /** Puts at each of the first positions the row from the one that {@code order} has there. */
        void move(int page, int[] order, Vector[] scratch);
    }

    /** The places, counted within some entries, at which their order matters. */
    record Places(long from, long to) {
        static final Places ALL = new Places(0, Long.MAX_VALUE);

        Places after(long entries) {
            return new Places(from - entries, to - entries);
        }

        boolean areAmong(int entries) {
            return from < entries && to > 0;
        }
    }

    private final NormalisedKey key;
    private final Tasks tasks;
    private final Workspace workspace;
    private final @Nullable RowMover mover;
    /** Those not in use. Their arrays are in the cache, as new ones would not be. */
    private final Queue<Dealer> dealers = new ConcurrentLinkedQueue<>();

    private final Queue<RadixSort> sorters = new ConcurrentLinkedQueue<>();

    SampleSort(NormalisedKey key, Tasks tasks, Workspace workspace, @Nullable RowMover mover) {
        this.workspace = workspace;
        this.key = key;
        this.tasks = tasks;
        this.mover = mover;
    }

    /**
     * Returns an entry for every row of pages of the given sizes, as blocks that are not empty. Those at the wanted
     * places are in order, and the others are at least on the right side of them. Every entry holds its first window.
     */
    List<long[]> sort(int[] pageSizes, int shift, Places wanted) {
        long[][] chunks = new long[pageSizes.length][];
        tasks.run(chunks.length, page -> {
            int size = pageSizes[page];
            // A lent array has the length asked for only if that is a power of two.
            long[] chunk =
                    chunks.length > 1 && IntMath.isPowerOfTwo(size) ? workspace.unclearedLongs(size) : new long[size];
            for (int i = 0, first = page << shift; i < chunk.length; i++) {
                chunk[i] = (long) first + i;
            }
            chunks[page] = chunk;
        });
        boolean few = chunks.length > 1 && firstEntries(chunks)[chunks.length] <= CHUNK_ENTRIES;
        List<long[]> sorted = new ArrayList<>();
        sort(few ? new long[][] {Longs.concat(chunks)} : chunks, 0, 0, wanted, sorted);
        return sorted;
    }

    /** Returns where each chunk starts, and the last ends. */
    private static int[] firstEntries(long[][] chunks) {
        int[] firsts = new int[chunks.length + 1];
        for (int i = 0; i < chunks.length; i++) {
            firsts[i + 1] = firsts[i] + chunks[i].length;
        }
        return firsts;
    }

    /** Returns the index of the last of some strictly rising values that is at most {@code value}. */
    static int floorIndex(int[] values, int value) {
        int found = Arrays.binarySearch(values, value);
        return found >= 0 ? found : -found - 2;
    }

    /** Sorts chunks of entries that tie before {@code tiedUpTo}. At first each chunk is a page, if there are several. */
    private void sort(long[][] chunks, long tiedUpTo, int depth, Places wanted, List<long[]> sorted) {
        int firstId = key.id(chunks[0][0]);
        long[] offsets = new long[chunks.length];
        tasks.run(chunks.length, i -> offsets[i] = key.skipEqual(chunks[i], 0, chunks[i].length, firstId, tiedUpTo));
        long offset = Longs.min(offsets);
        long nextOffset = key.windowEnd(offset);
        boolean[] inOrder = new boolean[chunks.length];
        tasks.run(chunks.length, i -> {
            if (depth == 0 && chunks.length > 1) {
                key.fillPage(chunks[i], offset);
            } else {
                key.fill(chunks[i], 0, chunks[i].length, offset);
            }
            inOrder[i] = !key.continuesAt(nextOffset) && RadixSort.isSorted(chunks[i], 0, chunks[i].length);
        });
        if (chunks.length == 1) {
            new RadixSort(key).sort(chunks[0], nextOffset);
            sorted.add(chunks[0]);
        } else if (!Booleans.contains(inOrder, false) && followEachOther(chunks)) {
            // They may be lent.
            tasks.run(chunks.length, i -> chunks[i] = chunks[i].clone());
            Collections.addAll(sorted, chunks);
        } else {
            sortBuckets(chunks, nextOffset, depth, wanted, sorted);
        }
    }

    private static boolean followEachOther(long[][] chunks) {
        return IntStream.range(1, chunks.length).allMatch(i -> chunks[i - 1][chunks[i - 1].length - 1] < chunks[i][0]);
    }

    private void sortBuckets(long[][] chunks, long nextOffset, int depth, Places wanted, List<long[]> sorted) {
        Splitters splitters = splitters(chunks, key.continuesAt(nextOffset));
        int[][] starts = deal(chunks, splitters, depth == 0 ? mover : null);
        long[][] buckets = new long[splitters.bucketCount()][];
        boolean[] again = new boolean[buckets.length];
        int[] firsts = new int[buckets.length + 1];
        tasks.run(
                firsts.length,
                i -> firsts[i] =
                        Arrays.stream(starts).mapToInt(ofChunk -> ofChunk[i]).sum());
        tasks.run(buckets.length, i -> {
            buckets[i] = collect(chunks, starts, i, firsts[i + 1] - firsts[i]);
            if (wanted.after(firsts[i]).areAmong(buckets[i].length)) {
                again[i] = i > 0
                        && key.continuesAt(nextOffset)
                        && depth < MAX_DEPTH
                        && buckets[i].length > 2 * CHUNK_ENTRIES
                        && splitters.width(i) == 1L << key.idBits();
                if (!again[i]) {
                    RadixSort sorter = Objects.requireNonNullElseGet(sorters.poll(), () -> new RadixSort(key));
                    sorter.sort(buckets[i], nextOffset);
                    sorters.add(sorter);
                }
            }
        });
        Arrays.fill(chunks, new long[0]);
        for (int i = 0; i < buckets.length; i++) {
            if (again[i]) {
                long first = buckets[i][0];
                List<long[]> blocks = new ArrayList<>();
                sort(takeAsChunks(buckets, i), nextOffset, depth + 1, wanted.after(firsts[i]), blocks);
                tasks.run(
                        depth == 0 ? blocks.size() : 0,
                        block -> key.restore(blocks.get(block), 0, blocks.get(block).length, first));
                sorted.addAll(blocks);
            } else if (buckets[i].length > 0) {
                sorted.add(buckets[i]);
            }
        }
    }

    private static long[] collect(long[][] chunks, int[][] starts, int bucket, int size) {
        long[] entries = new long[size];
        for (int i = 0, filled = 0; i < chunks.length; i++) {
            int length = starts[i][bucket + 1] - starts[i][bucket];
            System.arraycopy(chunks[i], starts[i][bucket], entries, filled, length);
            filled += length;
        }
        return entries;
    }

    private static long[][] takeAsChunks(long[][] buckets, int index) {
        long[] bucket = buckets[index];
        buckets[index] = new long[0];
        long[][] chunks = new long[(bucket.length - 1) / CHUNK_ENTRIES + 1][];
        for (int i = 0; i < chunks.length; i++) {
            int from = i * CHUNK_ENTRIES;
            chunks[i] = Arrays.copyOfRange(bucket, from, from + Math.min(CHUNK_ENTRIES, bucket.length - from));
        }
        return chunks;
    }

    /** With {@code keepTiesTogether}, entries with equal windows have yet to be compared, and so share a bucket. */
    private Splitters splitters(long[][] chunks, boolean keepTiesTogether) {
        int[] firsts = firstEntries(chunks);
        int entryCount = firsts[chunks.length];
        int wanted = Math.min(MAX_SPLITTERS, entryCount / BUCKET_ENTRIES + 1);
        long[] sample = new long[(wanted + 1) * SAMPLES_PER_BUCKET];
        SplittableRandom random = new SplittableRandom(entryCount);
        long idBits = keepTiesTogether ? (1L << key.idBits()) - 1 : 0;
        for (int i = 0; i < sample.length; i++) {
            int index = random.nextInt(entryCount);
            int chunk = floorIndex(firsts, index);
            sample[i] = chunks[chunk][index - firsts[chunk]] | idBits;
        }
        Arrays.sort(sample);
        long[] splitters = new long[wanted];
        for (int i = 0; i < wanted; i++) {
            splitters[i] = sample[(i + 1) * SAMPLES_PER_BUCKET];
            if (keepTiesTogether && i > 0 && splitters[i] == splitters[i - 1] && !opensOwnBucket(splitters, i - 1)) {
                splitters[i - 1] -= idBits + 1;
            }
        }
        return new Splitters(splitters);
    }

    /** Whether the bucket that ends at a splitter already holds nothing but that splitter's window. */
    private boolean opensOwnBucket(long[] splitters, int index) {
        return index > 0 && splitters[index] - splitters[index - 1] <= 1L << key.idBits();
    }

    /** Arranges each chunk by bucket, keeping the order within one, and returns where its buckets start and end. */
    private int[][] deal(long[][] chunks, Splitters splitters, @Nullable RowMover rows) {
        int[][] starts = new int[chunks.length][];
        tasks.run(chunks.length, i -> {
            Dealer dealer = Objects.requireNonNullElseGet(dealers.poll(), Dealer::new);
            starts[i] = dealer.order(chunks[i], splitters);
            dealer.arrange(chunks[i], rows == null ? 0 : key.id(-1));
            if (rows != null) {
                rows.move(i, dealer.order, dealer.scratch);
            }
            dealers.add(dealer);
        });
        return starts;
    }

    /** One task's scratch for dealing a chunk. */
    private static final class Dealer {
        private final Vector[] scratch = Vector.array(2);
        private int[] buckets = {};
        private int[] order = {};
        private long[] copy = {};

        int[] order(long[] chunk, Splitters splitters) {
            if (order.length < chunk.length) {
                buckets = new int[chunk.length];
                order = new int[chunk.length];
                copy = new long[chunk.length];
            }
            splitters.classify(chunk, buckets);
            return CountingSort.order(buckets, chunk.length, splitters.bucketCount(), order);
        }

        /** Moves the entries, but for the bits that are to stay: the ids, if the rows move too. */
        void arrange(long[] chunk, long staying) {
            System.arraycopy(chunk, 0, copy, 0, chunk.length);
            for (int i = 0; i < chunk.length; i++) {
                chunk[i] = (copy[order[i]] & ~staying) | (copy[i] & staying);
            }
        }
    }
}
