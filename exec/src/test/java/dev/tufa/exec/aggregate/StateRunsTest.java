package dev.tufa.exec.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.sort.QueryRig;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateRunsTest {
    private static final List<Type> TYPES = List.of(Type.BIGINT);
    private static final int LENT_LENGTH = 1 << 14;

    /** The first run gets one array that is lent, and so long enough for the second run, and one that is not. */
    @Test
    void takesALongerRunWhenTheStockLentOnlyOneArray(@TempDir Path temp) {
        int shorter = LENT_LENGTH - 2000;
        int longer = LENT_LENGTH - 1000;
        try (QueryRig rig = new QueryRig(new Random(1), temp, 1, 2048, 1L << 30, false);
                Workspace others = new Workspace()) {
            try (Workspace spared = new Workspace()) {
                spared.ints(LENT_LENGTH);
                borrowTheRest(others);
            }
            StateRuns runs = new StateRuns(rig.context());
            assertThat(runs.tryAdd(groups(rig.context(), 0, shorter), LENT_LENGTH))
                    .isTrue();
            assertThat(runs.tryAdd(groups(rig.context(), shorter, longer), LENT_LENGTH))
                    .isTrue();

            assertThat(sortedKeys(runs))
                    .isEqualTo(LongStream.range(0, shorter + longer).toArray());
        } finally {
            Workspace.dropIdleArrays();
        }
    }

    /** A lent array shows by its length, which is rounded up to a power of two. */
    private static void borrowTheRest(Workspace workspace) {
        for (int length = 1 << 22; length >= LENT_LENGTH; ) {
            if (workspace.unclearedBytes(length - 1).length < length) {
                length /= 2;
            }
        }
    }

    private static GroupTable groups(Context context, long firstKey, int count) {
        Vector keys = new Vector();
        LongStream.range(firstKey, firstKey + count).forEach(keys::appendWord);
        GroupTable table =
                new GroupTable(new Grouping(TYPES, List.of(0), List.of()), 0, Workspace.NONE, context.bindings());
        table.addUngrouped(MaterializedBatch.borrowing(Schema.unnamed(TYPES), new Column[] {keys}, count));
        return table;
    }

    private static long[] sortedKeys(StateRuns runs) {
        LongStream.Builder keys = LongStream.builder();
        runs.moveTo(states -> Arrays.stream(states.read(0, new Vector()).words(), 0, states.rowCount())
                .forEach(keys));
        return keys.build().sorted().toArray();
    }
}
