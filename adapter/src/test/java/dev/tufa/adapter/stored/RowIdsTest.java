package dev.tufa.adapter.stored;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RowIdsTest {
    @Test
    void everyFormAgreesWithAList() {
        SplittableRandom random = new SplittableRandom(3);
        for (int longestStep : new int[] {1, 2, 5, 70, 100, 100_000}) {
            long[] list = random.longs(700, 1, longestStep + 1).toArray();
            Arrays.parallelPrefix(list, Long::sum);
            RowIds ids = RowIds.of(list.clone());
            assertThat(ids.copyTo(new long[list.length])).isEqualTo(list);
            assertThat(ids.memorySize()).isLessThanOrEqualTo(Math.min(8L * list.length, 12 + ids.last() / 5));
            for (int position = 0; position < list.length; position++) {
                assertThat(ids.get(position)).isEqualTo(list[position]);
                for (long id = list[position] - 2; id <= list[position]; id++) {
                    int found = Arrays.binarySearch(list, id);
                    assertThat(ids.contains(id)).isEqualTo(found >= 0);
                    assertThat(ids.positionFrom(id)).isEqualTo(found >= 0 ? found : -found - 1);
                }
            }
        }
    }
}
