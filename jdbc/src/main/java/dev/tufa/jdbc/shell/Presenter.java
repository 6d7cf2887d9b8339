package dev.tufa.jdbc.shell;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.planner.session.Result;
import dev.tufa.planner.session.Session;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a statement and prints its result. On a terminal it adds a progress bar, the row count and the time. */
final class Presenter {
    static final int USUAL_MAX_ROWS = 40;

    private static final Duration CLEAN_UP_TIME = Duration.ofSeconds(2);
    private static final int BUFFER_BYTES = 1 << 16;
    private static final Pattern FIRST_WORD = Pattern.compile("\\s*+(?:(?:--.*+|/\\*(?s:.*?)\\*/)\\s*+)*+(\\w*)");
    private static final Set<String> CHANGES = Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "COPY", "WITH");

    private final Screen screen;
    private final Lock busy = new ReentrantLock();
    private volatile Cancellation running = new Cancellation();

    /**
     * How a result is printed.
     *
     * @param maxRows the most rows of a table on a terminal; 0 shows all of it
     * @param quiet leaves out the row count and time
     */
    record Style(Format format, int maxRows, boolean quiet) {}

    Presenter(Screen screen) {
        this.screen = screen;
    }

    /** Stops the statement that is running, if any. Any thread may call it. */
    void cancel() {
        running.cancel();
    }

    /** Cancels, and gives the statement a moment to delete what it has half written. No other starts afterwards. */
    void stop() {
        cancel();
        boolean unused = Uninterruptibles.tryLockUninterruptibly(busy, CLEAN_UP_TIME);
    }

    void run(Session session, String sql, Style style) throws SQLException {
        busy.lock();
        try {
            present(session, sql, style);
        } finally {
            busy.unlock();
        }
    }

    private void present(Session session, String sql, Style style) throws SQLException {
        long start = System.nanoTime();
        Cancellation cancellation = new Cancellation();
        running = cancellation;
        String summary = Errors.guard(() -> {
            try (ProgressBar bar = screen.isTerminal() ? ProgressBar.start(cancellation.progress()) : null;
                    OutputStream out = new BufferedOutputStream(new Output(screen.out(), bar), BUFFER_BYTES)) {
                Result result = Checkpoint.within(cancellation, () -> session.execute(sql, List.of(), cancellation));
                if (result instanceof Result.Rows rows) {
                    try (rows) {
                        return print(rows, session, firstWord(sql), style, out);
                    }
                }
                long changed = ((Result.Count) result).rows();
                return changed > 0 || CHANGES.contains(firstWord(sql)) ? count(changed, "row") + " affected" : "Done";
            } catch (IOException e) {
                throw new TufaException(SqlState.IO_ERROR, "cannot write to standard output: " + e.getMessage(), e);
            }
        });
        if (screen.isTerminal() && !style.quiet()) {
            screen.say(String.format(Locale.ROOT, "%s (%.3f s)", summary, (System.nanoTime() - start) / 1e9));
        }
    }

    private String print(Result.Rows rows, Session session, String verb, Style style, OutputStream out)
            throws IOException {
        // A statement that fails at once prints no header.
        Printer printer = null;
        long count = 0;
        for (MaterializedBatch next = rows.next(); next != null; next = rows.next()) {
            try (MaterializedBatch batch = next) {
                printer = printer != null ? printer : printer(rows.schema(), session, verb, style, out);
                running.check();
                if (!batch.isEmpty()) {
                    printer.add(batch);
                }
                count += batch.rowCount();
            }
        }
        printer = printer != null ? printer : printer(rows.schema(), session, verb, style, out);
        printer.finish();
        String omissions = printer.omissions();
        return (omissions.isEmpty() ? "" : omissions + "; !set maxHeight 0 shows all.\n")
                + (printer instanceof PlanPrinter ? "Done" : count(count, "row"));
    }

    private Printer printer(Schema schema, Session session, String verb, Style style, OutputStream out)
            throws IOException {
        ZoneId zone = session.settings().timeZone();
        return switch (style.format()) {
            case CSV -> FilePrinter.csv(schema, session, out, screen.showsOutput());
            case JSON -> FilePrinter.json(schema, session, out, screen.showsOutput());
            case MARKDOWN -> new TablePrinter(schema, zone, true, out);
            case TABLE -> {
                if (verb.equals("EXPLAIN")) {
                    yield new PlanPrinter(schema, zone, out);
                }
                yield screen.isTerminal() && style.maxRows() > 0
                        ? new ExcerptPrinter(schema, zone, style.maxRows(), screen::width, out)
                        : new TablePrinter(schema, zone, false, out);
            }
        };
    }

    private static String firstWord(String sql) {
        Matcher word = FIRST_WORD.matcher(sql);
        return word.lookingAt() ? word.group(1).toUpperCase(Locale.ROOT) : "";
    }

    static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** Ends the progress bar at the first output, and leaves the screen open. */
    private static final class Output extends FilterOutputStream {
        private final @Nullable ProgressBar bar;

        Output(OutputStream screen, @Nullable ProgressBar bar) {
            super(screen);
            this.bar = bar;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (bar != null) {
                bar.close();
            }
            out.write(bytes, offset, length);
        }

        @Override
        public void close() {}
    }
}
