package dev.tufa.sqllogictest.process;

import static dev.tufa.sqllogictest.process.Sql.READ_ONLY;
import static dev.tufa.sqllogictest.process.Sql.open;
import static dev.tufa.sqllogictest.process.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.disk.Child;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.jdbc.api.TufaConnection;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs 16 {@link Clerk}s and a reading process on a database of each backend, side by side, for {@code
 * tufa.stressSeconds}. They stop now and then, and nothing may then be reserved or have grown.
 */
final class StressTest {
    private static final int SECONDS = Integer.getInteger("tufa.stressSeconds", 6);
    private static final int SPELLS = Math.max(2, SECONDS / 30);
    private static final long MEMORY_LIMIT = 64 << 20;
    private static final long HEAP_SLACK = 32 << 20;
    private static final long FILES_SLACK = 8;
    private static final long FOLDER_LIMIT = 64 << 20;

    private final ExecutorService threads = Executors.newCachedThreadPool();

    @Test
    void keepsItsInvariantsInFlatMemory(@TempDir Path parent) throws Exception {
        try (Branch heap = new Branch(parent, "heap");
                Branch arrow = new Branch(parent, "arrow")) {
            List<Long> heapBytes = new ArrayList<>();
            List<Long> openFiles = new ArrayList<>();
            for (int spell = 0; spell < SPELLS; spell++) {
                long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS) / SPELLS;
                List<Future<?>> running = new ArrayList<>(heap.start(end));
                running.addAll(arrow.start(end));
                for (Future<?> thread : running) {
                    thread.get(SECONDS / SPELLS + 120, TimeUnit.SECONDS);
                }
                heap.checkAtRest();
                arrow.checkAtRest();
                // The stock is bounded and softly held. Counting it would hide a leak, or pass for one while it fills.
                Workspace.dropIdleArrays();
                ManagementFactory.getMemoryMXBean().gc();
                heapBytes.add(
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
                openFiles.add(openFiles());
            }
            System.out.printf(
                    "%s%n%s%nHeap at rest, in MB: %s%nOpen files: %s%n",
                    heap, arrow, Lists.transform(heapBytes, bytes -> bytes >> 20), openFiles);
            assertFlat(heapBytes, HEAP_SLACK);
            assertFlat(openFiles, FILES_SLACK);
            heap.checkReopened();
            arrow.checkReopened();
        } finally {
            threads.shutdownNow();
        }
    }

    /** Caches of plans and chunks fill during the first half. */
    private static void assertFlat(List<Long> atRest, long slack) {
        assertThat(atRest.get(SPELLS - 1)).isLessThan(Collections.max(atRest.subList(0, SPELLS / 2)) + slack);
    }

    private static long openFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }

    /** A database with its clerks and its reading process. */
    private final class Branch implements AutoCloseable {
        private final Path folder;
        private final Path temp;
        private final String location;
        private final List<Clerk> clerks;
        private final Connection keeper;
        private final Child auditor;
        private final Random random = new Random(0);
        private int audits;

        Branch(Path parent, String backend) throws IOException, SQLException {
            folder = parent.resolve(backend);
            temp = Files.createDirectory(parent.resolve(backend + "-temp"));
            location = "%s;backend=%s;memory_limit=%d;temp_directory=%s;internal.segment_rows=8192"
                    .formatted(folder, backend, MEMORY_LIMIT, temp);
            clerks = IntStream.rangeClosed(1, Bank.CLERKS)
                    .mapToObj(id -> new Clerk(id, location))
                    .toList();
            // Being read-only, it lets the lock go whenever no clerk has a writing connection.
            try (Connection writer = open(location, "")) {
                run(writer, Bank.TABLES);
                keeper = open(location, READ_ONLY);
            }
            auditor = Child.start(StressTest.class, folder + ";memory_limit=8MB;backend=" + backend);
        }

        List<Future<?>> start(long endNanos) {
            List<Future<?>> running = new ArrayList<>();
            for (Clerk clerk : clerks) {
                running.add(repeat(endNanos, clerk::work));
            }
            running.add(repeat(endNanos, () -> {
                Thread.sleep(random.nextInt(100));
                clerks.get(random.nextInt(clerks.size())).disturb(random.nextInt(3));
            }));
            running.add(repeat(endNanos, () -> {
                long acknowledged = acknowledged();
                assertThat(Long.parseLong(auditor.ask("audit"))).isGreaterThanOrEqualTo(acknowledged);
                audits++;
            }));
            return running;
        }

        private long acknowledged() {
            return clerks.stream().mapToLong(Clerk::commits).sum();
        }

        void checkAtRest() throws IOException, SQLException {
            checkContents(keeper);
            assertThat(Long.parseLong(auditor.ask("audit"))).isEqualTo(acknowledged());
            TufaConnection tufa = keeper.unwrap(TufaConnection.class);
            assertThat(tufa.reservedBytes()).isZero();
            assertThat(tufa.backend().allocatedBytes()).isLessThanOrEqualTo(MEMORY_LIMIT);
            try (Connection writer = open(location, "")) {
                run(writer, "CHECKPOINT");
            }
            assertThat(Sql.bytesIn(folder)).isLessThan(FOLDER_LIMIT);
        }

        void checkReopened() throws SQLException {
            Backend backend = keeper.unwrap(TufaConnection.class).backend();
            keeper.close();
            assertThat(backend.allocatedBytes()).isZero();
            assertThat(temp).isEmptyDirectory();
            assertThat(acknowledged()).isPositive();
            try (Connection reopened = open(location, "")) {
                checkContents(reopened);
            }
        }

        private void checkContents(Connection connection) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                Bank.audit(statement);
                assertThat(run(statement, "SELECT * FROM tallies ORDER BY 1"))
                        .isEqualTo(Lists.transform(clerks, Clerk::tally));
            }
        }

        @Override
        public String toString() {
            return "%s: %d commits, %d conflicts and disturbances, %d audits by the reading process"
                    .formatted(
                            folder.getFileName(),
                            acknowledged(),
                            clerks.stream().mapToInt(Clerk::failures).sum(),
                            audits);
        }

        @Override
        public void close() throws SQLException {
            auditor.close();
            keeper.close();
        }
    }

    private interface Task {
        void run() throws Exception;
    }

    private Future<?> repeat(long endNanos, Task task) {
        return threads.submit(() -> {
            while (System.nanoTime() - endNanos < 0) {
                task.run();
            }
            return true;
        });
    }

    /** The reading process: for each line, audits one snapshot and answers with the commits that it holds. */
    public static void main(String[] arguments) throws IOException, SQLException {
        BufferedReader requests = Child.requests();
        try (Connection connection = open(arguments[0], READ_ONLY);
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            while (requests.readLine() != null) {
                long commits = Sql.number(connection, "SELECT sum(commits) FROM tallies");
                Bank.audit(statement);
                connection.commit();
                System.out.println(commits);
            }
        }
    }
}
