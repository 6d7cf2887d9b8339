package dev.tufa.adapter.stored;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Derives versions of a table by replacing its segments. Every version that it returns lasts until it is closed. */
final class Rewrites implements AutoCloseable {
    private final String table;
    private final Storage storage;
    private final Owner made = new Owner();

    Rewrites(String table, Storage storage) {
        this.table = table;
        this.storage = storage;
    }

    /** Takes over the caller's hold of a version. */
    StoredTable hold(StoredTable version) {
        made.onRelease(version.owner()::close);
        return version;
    }

    private Segment hold(Segment segment) {
        made.onRelease(segment.owner()::close);
        return segment;
    }

    /** Deletes rows, and drops the segments that this empties. Throws if another writer has deleted one of them. */
    StoredTable delete(StoredTable version, RowIdSet ids) {
        if (ids.isEmpty()) {
            return version;
        }
        Map<Segment, BitSet> doomed = new HashMap<>();
        long id = ids.next(0);
        while (id != Long.MAX_VALUE) {
            Segment segment = version.segmentFrom(id);
            if (segment == null) {
                throw Write.conflict(table);
            }
            Checkpoint.check();
            doomed.put(segment, positionsOf(ids, id, segment.rows()));
            id = ids.next(segment.rows().lastId() + 1);
        }
        return hold(version.withSegments(segments -> without(segments, doomed)));
    }

    /** Returns where the ids from {@code first} up to a segment's last are in it. */
    private BitSet positionsOf(RowIdSet ids, long first, SegmentRows rows) {
        if (rows.isConsecutive() && first >= rows.id(0)) {
            BitSet positions = ids.among(rows.id(0), rows.count());
            if (!rows.areLive(positions)) {
                throw Write.conflict(table);
            }
            return positions;
        }
        BitSet positions = new BitSet();
        for (long id = first; id <= rows.lastId(); id = ids.next(id + 1)) {
            int position = rows.positionOf(id);
            if (position < 0) {
                throw Write.conflict(table);
            }
            positions.set(position);
        }
        return positions;
    }

    private List<Segment> without(List<Segment> segments, Map<Segment, BitSet> doomed) {
        List<Segment> kept = new ArrayList<>(segments.size());
        for (Segment segment : segments) {
            BitSet positions = doomed.get(segment);
            if (positions == null) {
                kept.add(segment);
                continue;
            }
            SegmentRows rest = segment.rows().without(positions);
            if (rest.liveCount() > 0) {
                kept.add(hold(segment.withRows(rest)));
            }
        }
        return kept;
    }

    /** Copies the live rows out of each segment that has lost most of its rows, as far as there is room. */
    StoredTable compact(StoredTable version) {
        return compact(version, 0.5);
    }

    /** As {@link #compact(StoredTable)}, for each segment in which less than the given share of the rows is live. */
    StoredTable compact(StoredTable version, double liveShare) {
        Predicate<Segment> sparse =
                segment -> segment.rowCount() < liveShare * segment.rows().count();
        return hold(version.withSegments(segments -> compact(segments, sparse, version)));
    }

    private List<Segment> compact(List<Segment> segments, Predicate<Segment> sparse, StoredTable version) {
        List<Segment> result = new ArrayList<>(segments.size());
        int from = 0;
        while (from < segments.size()) {
            int to = from + 1;
            if (sparse.test(segments.get(from))) {
                // Neighbours go together, or short segments would pile up.
                while (to < segments.size()
                        && sparse.test(segments.get(to))
                        && storage.fill(segments.subList(from, to + 1)) <= 1) {
                    to++;
                }
                List<Segment> run = new ArrayList<>(segments.subList(from, to));
                if (!result.isEmpty() && fitsBefore(result.get(result.size() - 1), run)) {
                    run.add(0, result.remove(result.size() - 1));
                }
                result.addAll(merged(run, version));
            } else {
                result.add(segments.get(from));
            }
            from = to;
        }
        return result;
    }

    private boolean fitsBefore(Segment segment, List<Segment> run) {
        return storage.fill(List.of(segment)) + storage.fill(run) <= 1;
    }

    private List<Segment> merged(List<Segment> run, StoredTable version) {
        Checkpoint.check();
        try (SegmentBuilder builder = newBuilder(version.schema(), version.columns())) {
            run.forEach(builder::add);
            return List.of(hold(builder.build(SegmentRows.liveOf(run))));
        } catch (TufaException e) {
            if (e.state() != SqlState.OUT_OF_MEMORY && e.state() != SqlState.DISK_FULL) {
                throw e;
            }
            return run; // The next write that deletes rows tries again.
        }
    }

    /** Returns the same rows with other columns; see {@link Reshaping}. Its keys are not yet checked. */
    StoredTable reshape(StoredTable version, Reshaping shape) {
        List<ColumnState> columns = shape.origins().stream()
                .map(origin ->
                        origin < 0 ? ColumnState.empty() : version.columns().get(origin))
                .toList();
        try (SegmentBuilder builder = newBuilder(shape.schema(), columns)) {
            UnaryOperator<Segment> change = segment -> hold(segment.withChunks(columns.size(), column -> {
                int origin = shape.origins().get(column);
                return origin >= 0
                        ? segment.pinChunk(origin)
                        : builder.chunkOf(
                                column, shape.newValues().apply(segment.rows().count()));
            }));
            Supplier<List<ColumnState>> sketched = () -> IntStream.range(0, columns.size())
                    .mapToObj(index -> columns.get(index)
                            .withSketch(columns.get(index).sketch().union(builder.sketch(index))))
                    .toList();
            return hold(version.withColumns(shape.schema(), change, sketched));
        }
    }

    private SegmentBuilder newBuilder(Schema schema, List<ColumnState> columns) {
        return new SegmentBuilder(schema, storage, "table \"" + table + "\"", columns);
    }

    @Override
    public void close() {
        made.close();
    }
}
