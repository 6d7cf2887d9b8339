package dev.tufa.planner.session;

import com.google.common.collect.Lists;
import dev.tufa.exec.buffer.Spool;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.parse.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The outcome of one run of a write: its count, or else the rows that it stored or deleted, for RETURNING to read. */
final class ChangedRows implements Table, AutoCloseable {
    private record Piece(long morsel, Spool spool, int chunk) {}

    private final Execution execution;
    private final Schema schema;
    private final @Nullable Plan returning;
    private final List<Spool> spools = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();

    /** Takes the table's columns, and the plan of RETURNING if there is one. */
    ChangedRows(Execution execution, Schema table, @Nullable Plan returning) {
        this.execution = execution;
        this.schema = columnsOf(table);
        this.returning = returning;
    }

    /** A NULL that the table forbids is reported by the write, which may see it later. */
    static Schema columnsOf(Schema table) {
        return new Schema(Lists.transform(
                table.fields(), field -> new Field(field.name(), field.type().withNullable(true))));
    }

    /** Returns a sink for one worker that keeps the rows, if they are needed, and passes them on. */
    Sink before(Sink next) {
        if (returning == null) {
            return next;
        }
        Spool spool = new Spool(execution.environment(), "the rows of RETURNING", schema);
        synchronized (this) {
            spools.add(spool);
        }
        return new Sink() {
            private long morsel;
            private int listedChunks;

            @Override
            public void beginMorsel(long number) {
                endMorsel();
                morsel = number;
                next.beginMorsel(number);
            }

            @Override
            public void accept(MaterializedBatch batch) {
                spool.accept(batch);
                next.accept(batch);
            }

            @Override
            public void finish() {
                endMorsel();
                next.finish();
            }

            private void endMorsel() {
                spool.finish();
                while (listedChunks < spool.chunkCount()) {
                    keep(new Piece(morsel, spool, listedChunks++));
                }
            }
        };
    }

    private synchronized void keep(Piece piece) {
        pieces.add(piece);
    }

    /** Computes the result before the commit, so that an error in it changes nothing. */
    Result commit(LongSupplier commitAndCount) {
        if (returning == null) {
            return new Result.Count(commitAndCount.getAsLong());
        }
        Result.Rows rows;
        try (Query query = Query.start(
                returning, execution.environment(), this::resolve, execution.bindings(), execution.cancellation())) {
            rows = Scripts.finished(
                    new Result.Rows(returning.schema(), query::next),
                    execution.session().database());
        }
        try {
            long unused = commitAndCount.getAsLong();
            return rows;
        } catch (RuntimeException | Error e) {
            rows.close();
            throw e;
        }
    }

    private Table resolve(TableRef table) {
        if (!(table instanceof TableRef.Stored)) {
            throw TufaException.unsupported("in RETURNING, a subquery of anything but stored tables");
        }
        return table.name().equals(Statement.Returning.ROWS)
                ? this
                : execution.snapshot().resolve(table);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public synchronized List<Split> splits(ScanRequest request) {
        return pieces.stream()
                .sorted(Comparator.comparingLong(Piece::morsel))
                .map(piece -> Split.of(
                        piece.spool().rowCount(piece.chunk()),
                        () -> BatchReader.of(
                                () -> piece.spool().read(piece.chunk()).intoColumns(request.columns()))))
                .toList();
    }

    @Override
    public synchronized void close() {
        spools.forEach(Spool::close);
    }
}
