package dev.tufa.sqllogictest.process;

import static com.google.common.base.Preconditions.checkState;
import static dev.tufa.sqllogictest.process.Sql.READ_ONLY;
import static dev.tufa.sqllogictest.process.Sql.open;
import static dev.tufa.sqllogictest.process.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.disk.Child;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills one writing process after another, while this one reads. Every commit that was acknowledged, or that a reader
 * saw, must survive, and no part of another may show. The property {@code tufa.kills} gives the number of rounds.
 */
final class KillTest {
    private static final int ROUNDS = Integer.getInteger("tufa.kills", 4);
    private static final String SETTINGS = ";internal.segment_rows=12000";
    private static final String ACKNOWLEDGED = "committed ";

    /** What the writer announces before it does it. Each round aims at one. */
    private enum Phase {
        BULK_LOAD,
        CHECKPOINT,
        COMMIT,
        RECOVERY
    }

    private final Random random = new Random(1);
    private final AtomicLong certain = new AtomicLong();

    @Test
    void keepsEveryAcknowledgedCommitAndShowsNoPartialOne(@TempDir Path parent) throws Exception {
        Path folder = parent.resolve("db");
        try (Connection connection = open(folder, "")) {
            run(connection, Steps.TABLES);
        }
        ExecutorService reading = Executors.newSingleThreadExecutor();
        Connection reader = open(folder, READ_ONLY);
        try {
            for (int round = 0; round < ROUNDS; round++) {
                Phase target = Phase.values()[round % Phase.values().length];
                killDuring(target, folder, parent.resolve("rehearsal" + round), reader, reading);
                long found = Steps.verify(reader);
                assertThat(found).as("round %d", round).isBetween(certain.get(), certain.get() + 1);
                certain.set(found);
                // Recovery is mostly left to the next writer, so that it can be killed too.
                if (round % 3 == 0 || round == ROUNDS - 1) {
                    reader.close();
                    reader = open(folder, READ_ONLY);
                    // A new reader also finds a commit that was written whole, but killed before it was acknowledged.
                    certain.set(Steps.verify(reader));
                    assertThat(certain.get()).isBetween(found, found + 1);
                }
            }
            try (Connection writer = open(folder, "")) {
                assertThat(Steps.verify(writer)).isPositive().isEqualTo(certain.get());
                run(writer, "DROP TABLE items; CHECKPOINT");
                assertThat(Sql.bytesIn(folder)).isLessThan(100_000);
                System.out.printf("%d kills, %d commits, none lost%n", ROUNDS, certain.get());
            }
        } finally {
            reading.shutdown();
            reader.close();
        }
    }

    private void killDuring(Phase target, Path folder, Path rehearsal, Connection reader, ExecutorService reading)
            throws Exception {
        AtomicBoolean killed = new AtomicBoolean();
        Future<?> watch;
        try (Child writer = Child.start(KillTest.class, folder, rehearsal)) {
            long usualNanos = Long.parseLong(writer.ask(target.name()));
            watch = reading.submit(() -> {
                while (!killed.get()) {
                    long before = certain.get();
                    long seen = Steps.verify(reader);
                    assertThat(seen).isGreaterThanOrEqualTo(before);
                    certain.accumulateAndGet(seen, Math::max);
                }
                return true;
            });
            int occurrences = target == Phase.RECOVERY ? 1 : 1 + random.nextInt(3);
            for (String line = writer.nextLine(); line != null; line = writer.nextLine()) {
                if (line.startsWith(ACKNOWLEDGED)) {
                    certain.accumulateAndGet(Long.parseLong(line.substring(ACKNOWLEDGED.length())), Math::max);
                } else if (line.equals(target.name()) && --occurrences == 0) {
                    LockSupport.parkNanos(random.nextLong(usualNanos));
                    writer.kill();
                }
            }
            assertThat(occurrences).as("the writer failed by itself").isNotPositive();
        } finally {
            killed.set(true);
        }
        watch.get();
    }

    /**
     * The writer. It rehearses on a folder of its own, so that no phase spends its time on loading classes, says how
     * long the chosen phase took there, and then writes until it is killed.
     */
    public static void main(String[] arguments) throws IOException, SQLException {
        Phase target = Phase.valueOf(Child.requests().readLine());
        Map<Phase, Long> nanos = new EnumMap<>(Phase.class);
        try (Connection connection = open(arguments[1], SETTINGS)) {
            run(connection, Steps.TABLES);
        }
        write(arguments[1], Steps.CYCLE, nanos, line -> {});
        write(arguments[1], Steps.CYCLE + 4, nanos, line -> {});
        System.out.println(nanos.get(target));
        write(arguments[0], Long.MAX_VALUE, nanos, line -> {
            System.out.println(line);
            checkState(!System.out.checkError(), "the test has gone");
        });
    }

    private static void write(String folder, long lastStep, Map<Phase, Long> nanos, Consumer<String> report)
            throws SQLException {
        try (Connection connection = timed(Phase.RECOVERY, () -> open(folder, SETTINGS), nanos, report)) {
            long recovered = Sql.number(connection, "SELECT step FROM progress");
            report.accept(ACKNOWLEDGED + recovered);
            for (long step = recovered + 1; step <= lastStep; step++) {
                String work = "BEGIN; " + Steps.sql(step);
                if (Steps.isBulk(step)) {
                    timed(Phase.BULK_LOAD, () -> run(connection, work + "; COMMIT"), nanos, report);
                } else {
                    run(connection, work);
                    timed(Phase.COMMIT, () -> run(connection, "COMMIT"), nanos, report);
                }
                report.accept(ACKNOWLEDGED + step);
                if (step % 7 == 0) {
                    timed(Phase.CHECKPOINT, () -> run(connection, "CHECKPOINT"), nanos, report);
                }
            }
        }
    }

    private interface Work<T> {
        T run() throws SQLException;
    }

    private static <T> T timed(Phase phase, Work<T> work, Map<Phase, Long> nanos, Consumer<String> report)
            throws SQLException {
        report.accept(phase.name());
        long start = System.nanoTime();
        T result = work.run();
        nanos.put(phase, System.nanoTime() - start);
        return result;
    }
}
