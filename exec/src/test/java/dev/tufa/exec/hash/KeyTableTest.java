package dev.tufa.exec.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private static final int BATCH = 1000;

    /** Half a million keys make some thirty pairs that share the 32 hash bits in a slot. */
    @Test
    void numbersKeysAsAMapWouldEvenWhenHashesCollide() {
        Random random = new Random(7);
        KeyTable table = new KeyTable(List.of(Type.BIGINT, Type.VARCHAR), Workspace.NONE);
        Map<List<Object>, Integer> expected = new HashMap<>();
        int[] ids = new int[BATCH];
        for (int batch = 0; batch < 700; batch++) {
            Vector[] keys = randomKeys(random);
            table.insert(keys, BATCH, ids);
            for (int row = 0; row < BATCH; row++) {
                Integer known = expected.putIfAbsent(key(keys, row), ids[row]);
                assertThat(known == null || known == ids[row]).isTrue();
            }
        }
        assertThat(new HashSet<>(expected.values())).hasSize(expected.size()).hasSize(table.size());

        table.freeze();
        for (int batch = 0; batch < 300; batch++) {
            Vector[] keys = randomKeys(random);
            table.find(keys, BATCH, new long[BATCH], ids);
            int[] wanted = new int[BATCH];
            Arrays.setAll(wanted, row -> expected.getOrDefault(key(keys, row), KeyTable.ABSENT));
            assertThat(ids).isEqualTo(wanted);
        }
    }

    private static Vector[] randomKeys(Random random) {
        Vector[] keys = {new Vector(Type.BIGINT), new Vector(Type.VARCHAR)};
        for (int row = 0; row < BATCH; row++) {
            keys[0].appendPhysical(random.nextInt(50) == 0 ? null : (Object) random.nextLong(100_000));
            keys[1].appendPhysical(random.nextInt(50) == 0 ? null : "x".repeat(random.nextInt(12)));
        }
        return keys;
    }

    private static List<Object> key(Vector[] keys, int row) {
        return Arrays.asList(keys[0].at(row), keys[1].at(row));
    }
}
