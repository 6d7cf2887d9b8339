package dev.tufa.adapter.durable;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cuts the power, kills the process or fails the disk at every operation of creation, commit, checkpoint and recovery. */
class CrashTest {
    private static final int SEEDS = Integer.getInteger("tufa.crash.seeds", 1);
    private static final int STEPS = 22;

    static IntStream seeds() {
        return IntStream.range(0, SEEDS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCrashAtAnyOperationLosesNoCommitAndShowsNoPartOfOne(int seed) {
        assertThat(crashEverywhere(new SimulatedDisk(), seed, CrashTest::checkCrashes))
                .containsExactlyInAnyOrder(SimulatedDisk.Operation.values());
    }

    @ParameterizedTest
    @ValueSource(strings = {"log-.*", "data-.*", "tufa.manifest.new", ""})
    void theCrashesNoticeAMissingSync(String files) {
        SimulatedDisk disk = new SimulatedDisk();
        disk.skipsSync = name -> name.matches(files);
        assertThatThrownBy(() -> crashEverywhere(disk, 0, CrashTest::checkCrashes))
                .hasMessageStartingWith("after a crash before");
    }

    private interface Check {
        void run(SimulatedDisk disk, List<Map<String, List<Long>>> allowed, Random random);
    }

    /** Runs a workload, checks the crashes before each of its operations, and returns the kinds of those. */
    private static Set<SimulatedDisk.Operation> crashEverywhere(SimulatedDisk disk, int seed, Check check) {
        Workload workload = new Workload(seed);
        Random random = new Random(seed);
        Set<SimulatedDisk.Operation> kinds = EnumSet.noneOf(SimulatedDisk.Operation.class);
        List<AssertionError> failures = new ArrayList<>();
        disk.watcher = (operation, name) -> {
            kinds.add(operation);
            try {
                if (failures.isEmpty()) {
                    check.run(disk, workload.allowed(), random);
                }
            } catch (RuntimeException | AssertionError e) {
                failures.add(new AssertionError("after a crash before " + operation + " " + name, e));
            }
        };
        try (Tables tables = Tables.writing(disk)) {
            for (int step = 0; step < STEPS; step++) {
                workload.step(tables, step);
            }
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
        return kinds;
    }

    private static void checkCrashes(SimulatedDisk disk, List<Map<String, List<Long>>> allowed, Random random) {
        checkRecovery(disk.afterPowerCut(0, random), allowed, random);
        checkRecovery(disk.afterPowerCut(0.5, random), allowed, random);
        checkRecovery(disk.afterKill(), allowed, random);
    }

    /** Recovers, with a power cut at each operation of that too. What it shows must then last, and take a commit. */
    private static void checkRecovery(SimulatedDisk disk, List<Map<String, List<Long>>> allowed, Random random) {
        assertThat(read(disk.afterKill())).isIn(allowed);
        disk.watcher = (operation, name) ->
                assertThat(read(disk.afterPowerCut(0.5, random))).isIn(allowed);
        recoverAndCommit(disk, allowed, random);
    }

    private static void recoverAndCommit(SimulatedDisk disk, List<Map<String, List<Long>>> allowed, Random random) {
        try (Tables tables = Tables.briefly(disk, true)) {
            disk.watcher = (operation, name) -> {};
            Map<String, List<Long>> recovered = tables.contents();
            assertThat(recovered).isIn(allowed);
            Tables.create(tables.catalog, "later", List.of(1L));
            recovered.put("later", List.of(1L));
            assertThat(read(disk.afterPowerCut(0, random))).isEqualTo(recovered);
        }
    }

    private static Map<String, List<Long>> read(SimulatedDisk disk) {
        try (Tables tables = Tables.reading(disk)) {
            return tables.contents();
        } catch (TufaException e) {
            if (e.state() != SqlState.UNDEFINED_DATABASE) {
                throw e;
            }
            return Map.of();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void oneFailedOperationLosesNothing(int seed) {
        int nth = 0;
        while (runWithFault(seed, new Fault(nth, false))) {
            nth++;
        }
        assertThat(nth).isGreaterThan(200);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDiskThatFillsUpLosesNothing(int seed) {
        int nth = 0;
        while (runWithFault(seed, new Fault(nth, true))) {
            nth++;
        }
        assertThat(nth).isGreaterThan(100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void oneFailedOperationOfRecoveryLosesNothing(int seed) {
        crashEverywhere(new SimulatedDisk(), seed, (disk, allowed, random) -> {
            // A kill leaves recovery the most to sync, and a power cut the most to cut off.
            SimulatedDisk crashed = random.nextBoolean() ? disk.afterKill() : disk.afterPowerCut(0.5, random);
            int nth = 0;
            while (recoverWithFault(crashed.afterKill(), new Fault(nth, false), allowed, random)) {
                nth++;
            }
            assertThat(nth).isPositive();
        });
    }

    /** Returns whether recovery came as far as the fault. */
    private static boolean recoverWithFault(
            SimulatedDisk disk, Fault fault, List<Map<String, List<Long>>> allowed, Random random) {
        disk.watcher = fault;
        try {
            Tables.briefly(disk, true).close();
        } catch (TufaException e) {
            fault.check(e);
        }
        assertThat(disk.openFiles).isZero();
        if (fault.countdown >= 0) {
            return false;
        }
        assertThat(read(disk.afterPowerCut(0.5, random))).isIn(allowed);
        recoverAndCommit(disk, allowed, random);
        return true;
    }

    /** Fails the Nth operation, or as a full disk the Nth that takes space and the next few. */
    private static final class Fault implements SimulatedDisk.Watcher {
        private static final int FULL_FOR = 12;

        private final boolean fillsDisk;
        private int countdown;
        private boolean failedSync;

        Fault(int nth, boolean fillsDisk) {
            this.countdown = nth;
            this.fillsDisk = fillsDisk;
        }

        @Override
        public void before(SimulatedDisk.Operation operation, String name) throws IOException {
            if (fillsDisk
                    && operation != SimulatedDisk.Operation.WRITE
                    && operation != SimulatedDisk.Operation.CREATE) {
                return;
            }
            countdown--;
            if (fillsDisk && countdown < 0 && countdown > -FULL_FOR) {
                throw new IOException("No space left on device");
            } else if (!fillsDisk && countdown == -1) {
                failedSync = operation == SimulatedDisk.Operation.SYNC || name.isEmpty();
                throw new IOException("Input/output error");
            }
        }

        void check(TufaException failure) {
            assertThat(failure.state()).isEqualTo(fillsDisk ? SqlState.DISK_FULL : SqlState.IO_ERROR);
            assertThat(failure).hasMessageContaining("simulated");
        }
    }

    /** Returns whether the workload came as far as the fault. */
    private static boolean runWithFault(int seed, Fault fault) {
        SimulatedDisk disk = new SimulatedDisk();
        disk.watcher = fault;
        Workload workload = new Workload(seed);
        try (Tables tables = Tables.writing(disk)) {
            boolean refusesWrites = false;
            for (int step = 0; step < STEPS && fault.countdown > -60 && !refusesWrites; step++) {
                refusesWrites = isRefused(workload, tables, step, fault);
            }
            assertThat(tables.contents()).isEqualTo(workload.acknowledged());
            if (refusesWrites || fault.failedSync) {
                assertThatThrownBy(() -> Tables.create(tables.catalog, "refused", List.of()))
                        .hasMessageContaining("refuses writes until it is reopened");
            }
        } catch (TufaException e) {
            assertThat(workload.acknowledged()).as("only the creation may fail").isEmpty();
            fault.check(e);
        }
        assertThat(disk.openFiles).isZero();
        checkCrashes(disk, workload.allowed(), new Random(fault.countdown));
        return fault.countdown < 0;
    }

    private static boolean isRefused(Workload workload, Tables tables, int step, Fault fault) {
        try {
            workload.step(tables, step);
            return false;
        } catch (TufaException e) {
            fault.check(e);
            boolean inDoubt = requireNonNull(e.getMessage()).contains("refuses writes");
            if (!inDoubt) {
                workload.forgetAttempt();
            }
            return inDoubt;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noCommitFollowsOneThatAnErrorBrokeOff(boolean inCheckpoint) {
        SimulatedDisk disk = new SimulatedDisk();
        try (Tables tables = Tables.writing(disk)) {
            Tables.create(tables.catalog, "t", List.of(1L));
            disk.watcher = (operation, name) -> {
                boolean isRenamed = disk.size("log-2.tufa") >= 0 && disk.size(Manifest.NEXT_NAME) < 0;
                if (inCheckpoint
                        ? isRenamed && operation == SimulatedDisk.Operation.SYNC_FOLDER
                        : operation == SimulatedDisk.Operation.SYNC) {
                    throw new OutOfMemoryError();
                }
            };
            assertThatThrownBy(inCheckpoint ? tables::checkpoint : () -> Tables.drop(tables.catalog, "t"))
                    .isInstanceOf(OutOfMemoryError.class);
            disk.watcher = (operation, name) -> {};
            assertThatThrownBy(() -> Tables.insert(tables.catalog, "t", List.of(2L)))
                    .hasMessageContaining("refuses writes");
        }
        assertThat(read(disk)).isIn(Map.of(), Map.of("t", List.of(1L)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aReaderSeesWholeCommitsAtEveryOperationAndKeepsItsSnapshots(int seed) {
        SimulatedDisk disk = new SimulatedDisk();
        Locks locks = new SimulatedLocks();
        Workload workload = new Workload(seed);
        try (Tables writer = new Tables(disk, locks, true, Tables.SMALL);
                Tables reader = new Tables(disk, locks, false, Tables.SMALL)) {
            Map<Snapshot, Map<String, List<Long>>> held = new LinkedHashMap<>();
            disk.watcher = (operation, name) -> assertThat(reader.contents()).isIn(workload.allowed());
            for (int step = 0; step < 2 * STEPS; step++) {
                workload.step(writer, step);
                assertThat(reader.contents()).isEqualTo(workload.acknowledged());
                if (step % 7 == 0) {
                    held.put((step % 2 == 0 ? reader : writer).catalog.snapshot(), workload.acknowledged());
                }
            }
            held.forEach(
                    (snapshot, then) -> assertThat(Tables.contents(snapshot)).isEqualTo(then));
            held.keySet().forEach(Snapshot::close);
            writer.checkpoint();
            assertThat(disk.list())
                    .as("the manifest, its log and the data of two tables")
                    .hasSizeLessThan(10);
        }
    }
}
