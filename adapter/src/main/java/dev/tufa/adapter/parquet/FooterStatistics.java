package dev.tufa.adapter.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.type.Kind;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** Estimates for the planner, from the footer. Few writers count distinct values, so those come from a small sample. */
final class FooterStatistics {
    /** A file with fewer rows is joined quickly in any order. */
    private static final int FEWEST_SAMPLED_ROWS = 10_000;

    private static final int MOST_SAMPLED_COLUMNS = 16;
    private static final int SAMPLE_ROWS = 2048;

    /** Estimates last as long as their parsed footer is remembered. */
    private static final Cache<FileMetaData, Statistics> BY_FOOTER =
            CacheBuilder.newBuilder().weakKeys().build();

    private final Footer footer;
    private final MemoryPool memory;
    private final List<RowGroup> groups;
    private int samplesLeft;

    private FooterStatistics(Footer footer, MemoryPool memory) {
        this.footer = footer;
        this.memory = memory;
        this.groups = footer.metadata().getRow_groups().stream()
                .filter(group -> group.getNum_rows() > 0)
                .toList();
        this.samplesLeft = footer.rows() < FEWEST_SAMPLED_ROWS ? 0 : MOST_SAMPLED_COLUMNS;
    }

    static Statistics of(Footer footer, MemoryPool memory) {
        Statistics known = BY_FOOTER.getIfPresent(footer.metadata());
        if (known == null) {
            known = estimate(footer, memory);
            BY_FOOTER.put(footer.metadata(), known);
        }
        return known;
    }

    private static Statistics estimate(Footer footer, MemoryPool memory) {
        FooterStatistics statistics = new FooterStatistics(footer, memory);
        Map<Integer, Statistics.OfColumn> columns = new HashMap<>();
        for (int column = 0;
                footer.rows() > 0 && column < footer.schema().columns().size();
                column++) {
            columns.put(column, statistics.ofColumn(column));
        }
        return new Statistics(footer.rows(), columns);
    }

    private Statistics.OfColumn ofColumn(int column) {
        Node node = footer.schema().columns().get(column);
        List<ChunkBounds> chunks = groups.stream()
                .map(group -> ChunkBounds.of(footer, group, node))
                .toList();
        Long nulls = chunks.stream().anyMatch(chunk -> chunk.nulls() == null)
                ? null
                : Long.valueOf(chunks.stream()
                        .mapToLong(chunk -> requireNonNull(chunk.nulls()))
                        .sum());
        Vector bounds = new Vector(node.type());
        for (ChunkBounds chunk : chunks) {
            if (chunk.bounds() != null && !node.type().kind().isBytes()) {
                bounds.append(chunk.bounds());
            }
        }
        double distinct =
                Math.min(distinct(column, ascends(bounds)), (double) (footer.rows() - (nulls == null ? 0 : nulls)));
        if (bounds.count() == 0 || bounds.highs() != null) {
            return new Statistics.OfColumn(null, null, (long) distinct, nulls);
        } else if (node.type().kind().isExactWord()) {
            distinct = Math.min(distinct, (double) bounds.max() - (double) bounds.min() + 1);
        }
        Comparator<Integer> order = Comparator.comparingDouble(i -> number(bounds, i));
        List<Integer> places = IntStream.range(0, bounds.count()).boxed().toList();
        return new Statistics.OfColumn(
                bounds.value(Collections.min(places, order)),
                bounds.value(Collections.max(places, order)),
                (long) distinct,
                nulls);
    }

    private static double number(Vector bounds, int place) {
        long word = bounds.words()[place];
        return bounds.type().kind().isFloating() ? Double.longBitsToDouble(word) : (double) word;
    }

    /** Whether each row group's values follow those of the one before, given each one's least and greatest. */
    private static boolean ascends(Vector bounds) {
        return bounds.count() > 0
                && IntStream.range(1, bounds.count()).allMatch(i -> bounds.words()[i - 1] <= bounds.words()[i]);
    }

    private double distinct(int column, boolean ascends) {
        Node node = footer.schema().columns().get(column);
        double sum = 0;
        long most = 0;
        for (RowGroup group : groups) {
            org.apache.parquet.format.Statistics stored = ChunkBounds.stored(group, node);
            if (stored == null || stored.getDistinct_count() <= 0) {
                return sampled(column);
            }
            sum += (double) stored.getDistinct_count();
            most = Math.max(most, stored.getDistinct_count());
        }
        return ascends ? sum : (double) most;
    }

    private double sampled(int column) {
        Kind kind = footer.schema().schema().type(column).kind();
        if (!(kind.isInteger() || kind == Kind.VARCHAR) || samplesLeft == 0) {
            return (double) footer.rows();
        }
        samplesLeft--;
        Reservation reservation = memory.reserve("a sample");
        Portion first = new Portion(footer, groups.get(0), 0, 0, groups.get(0).getNum_rows());
        try (BatchReader reader = new RowGroupReader(first, List.of(column), SAMPLE_ROWS, reservation, () -> {})) {
            return extrapolate(requireNonNull(reader.next()).hashRows(0));
        } catch (TufaException e) {
            return (double) footer.rows(); // It is an error only for a query that reads this column.
        }
    }

    /**
     * Counts runs of equal values, and not rows, so that a key whose rows lie together is not taken for a small domain.
     */
    private double extrapolate(long[] hashes) {
        long[] runs = IntStream.range(0, hashes.length)
                .filter(i -> i == 0 || hashes[i] != hashes[i - 1])
                .mapToLong(i -> hashes[i])
                .sorted()
                .toArray();
        int distinct = 0;
        double once = 0;
        double twice = 0;
        for (int from = 0, to = 0; from < runs.length; from = to) {
            while (to < runs.length && runs[to] == runs[from]) {
                to++;
            }
            distinct++;
            once += to - from == 1 ? 1 : 0;
            twice += to - from == 2 ? 1 : 0;
        }
        double runsInFile = (double) footer.rows() * runs.length / hashes.length;
        // Chao's estimate of the values not seen. With hardly any repeats it says only that there are many.
        return once > 0.98 * runs.length ? runsInFile : Math.min(runsInFile, distinct + once * once / (2 * twice + 1));
    }
}
