package dev.tufa.adapter.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.memory.MemoryPool;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RowIdSetTest {
    @Test
    void aSegmentLosesExactlyItsOwnIdsWhereverItStarts() {
        BitSet all = new BitSet();
        try (RowIdSet ids = new RowIdSet(MemoryPool.withLimit(1 << 20))) {
            new SplittableRandom(5).ints(30_000, 0, 50_000).forEach(id -> {
                ids.add(id);
                all.set(id);
            });
            for (int first : new int[] {0, 1, 63, 64, 100, 16_383, 16_384, 49_990}) {
                for (int count : new int[] {1, 63, 64, 65, 2047, 2048, 2049, 33_000}) {
                    BitSet expected = all.get(first, first + count);
                    BitSet positions = ids.among(first, count);
                    assertThat(positions).isEqualTo(expected);
                    SegmentRows rest = SegmentRows.consecutive(first, count).without(positions);
                    assertThat(rest.liveCount()).isEqualTo(count - expected.cardinality());
                }
            }
        }
    }
}
