package dev.tufa.planner.session;

import com.google.common.collect.Iterables;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The statements of one JDBC batch. They mean what they would one by one, up to the first that fails, but writes share
 * one commit, and a prepared INSERT takes all of its entries at once.
 */
public final class Batch {
    private static final Pattern WRITE =
            Pattern.compile("\\s*(INSERT|UPDATE|DELETE|MERGE)\\b[^;]*+;?\\s*+", Pattern.CASE_INSENSITIVE);
    /** Fewer entries than this run one by one. */
    private static final int FEW_ENTRIES = 4;

    private final Session session;
    private final List<Entry> entries;
    private final long[] counts;
    private int done;
    private boolean committing;

    /** A statement and the values of its parameters, as {@link Session#execute} takes them. */
    public record Entry(String sql, List<@Nullable Object> values) {}

    public Batch(Session session, List<Entry> entries) {
        this.session = session;
        this.entries = entries;
        this.counts = new long[entries.size()];
    }

    /** Returns the count of each entry that has taken effect. After a failure those are the ones before it. */
    public long[] counts() {
        return Arrays.copyOf(counts, committing ? 0 : done);
    }

    /** Names what has failed, for a message. */
    public String place() {
        return committing ? "the commit of the batch" : "entry " + (done + 1) + " of the batch";
    }

    public void run(Cancellation cancellation) {
        if (entries.size() < 2 || !hasOnlyWrites()) {
            entries.forEach(entry -> finish(Objects.requireNonNull(Iterables.getLast(runScript(entry, cancellation)))));
        } else if (session.transactions().isDue()) {
            runWrites(session.transactions(), cancellation);
        } else {
            runAndCommit(cancellation);
        }
    }

    /** Other statements may act outside the database, or begin and end transactions themselves. */
    private boolean hasOnlyWrites() {
        for (int from = 0; from < entries.size(); from = endOfRun(from)) {
            if (!WRITE.matcher(entries.get(from).sql()).matches()) {
                return false;
            }
        }
        return true;
    }

    /** Returns where the entries with the same text end. */
    private int endOfRun(int from) {
        String sql = entries.get(from).sql();
        int to = from + 1;
        while (to < entries.size() && entries.get(to).sql().equals(sql)) {
            to++;
        }
        return to;
    }

    private List<Result> runScript(Entry entry, Cancellation cancellation) {
        List<Result> results = session.executeAll(entry.sql(), entry.values(), Expected.COUNT, cancellation);
        Iterables.filter(results, Result.Rows.class).forEach(Result.Rows::close);
        return results;
    }

    private void finish(Result result) {
        counts[done++] = ((Result.Count) result).rows();
    }

    /** Like a single statement, a batch that meets a conflict runs again with other writers held up. */
    private void runAndCommit(Cancellation cancellation) {
        try {
            runAsOneTransaction(cancellation);
        } catch (TufaException e) {
            if (e.state() != SqlState.SERIALIZATION_FAILURE || !committing) {
                throw e;
            }
            session.database().catalog().exclusively(cancellation, () -> {
                runAsOneTransaction(cancellation);
                return true;
            });
        }
    }

    private void runAsOneTransaction(Cancellation cancellation) {
        done = 0;
        committing = false;
        try (Transactions own = session.transactions().beginApart()) {
            try {
                runWrites(own, cancellation);
            } finally {
                committing = true;
                own.commit(cancellation);
                committing = false;
            }
        }
    }

    private void runWrites(Transactions transactions, Cancellation cancellation) {
        while (done < entries.size()) {
            runUpTo(endOfRun(done), transactions, cancellation);
        }
    }

    private void runUpTo(int end, Transactions transactions, Cancellation cancellation) {
        if (end - done >= FEW_ENTRIES && !entries.get(done).values().isEmpty()) {
            insertUpTo(end, transactions, cancellation);
        }
        while (done < end) {
            Entry entry = entries.get(done);
            finish(session.execute(transactions, entry.sql(), entry.values(), Expected.COUNT, cancellation));
        }
    }

    /** Does nothing unless the entries suit the bulk path. Halving finds one that fails, which then runs by itself. */
    private void insertUpTo(int end, Transactions transactions, Cancellation cancellation) {
        List<Entry> rest = entries.subList(done, end);
        try {
            long[] inserted = session.run(transactions, cancellation, execution -> BulkInsert.run(rest, execution));
            System.arraycopy(inserted, 0, counts, done, inserted.length);
            done += inserted.length;
        } catch (TufaException e) {
            if (e.state() == SqlState.QUERY_CANCELED) {
                throw e;
            }
            runUpTo(done + rest.size() / 2, transactions, cancellation);
            runUpTo(end, transactions, cancellation);
        }
    }
}
