package dev.tufa.exec.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class WorkspaceTest {
    private static final int LENGTH = 1 << 14;

    @Test
    void aLaterQuerySeesNothingOfAnEarlierOne() {
        try (Workspace earlier = new Workspace()) {
            Arrays.fill(earlier.longs(LENGTH), -1);
            Arrays.fill(earlier.ints(LENGTH), -1);
            Arrays.fill(earlier.grow(new short[0], LENGTH), (short) -1);
            Arrays.fill(earlier.grow(new byte[0], LENGTH), (byte) -1);
            Arrays.fill(earlier.grow(new double[0], LENGTH), -1);
            Arrays.fill(earlier.grow(new boolean[0], LENGTH), true);
        }
        try (Workspace later = new Workspace()) {
            assertThat(later.grow(new long[] {7}, LENGTH)).isEqualTo(Arrays.copyOf(new long[] {7}, LENGTH));
            assertThat(later.ints(LENGTH - 100)).containsOnly(0);
            assertThat(later.grow(new short[0], LENGTH)).isEqualTo(new short[LENGTH]);
            assertThat(later.grow(new byte[0], LENGTH)).isEqualTo(new byte[LENGTH]);
            assertThat(later.grow(new double[0], LENGTH)).isEqualTo(new double[LENGTH]);
            assertThat(later.grow(new boolean[0], LENGTH)).isEqualTo(new boolean[LENGTH]);
        }
    }

    @Test
    void growingUnclearedKeepsTheOldElements() {
        try (Workspace workspace = new Workspace()) {
            assertThat(workspace.growUncleared(new long[] {7, 8}, LENGTH))
                    .hasSize(LENGTH)
                    .startsWith(7, 8);
        }
    }

    @Test
    void closingTwiceDoesNotLendOneArrayToTwoQueries() {
        Workspace closed = new Workspace();
        closed.longs(LENGTH);
        closed.close();
        closed.close();
        try (Workspace first = new Workspace();
                Workspace second = new Workspace()) {
            assertThat(first.longs(LENGTH)).isNotSameAs(second.longs(LENGTH));
        }
    }

    @Test
    void theStockReusesArraysAndLendsNoMoreThanItsCapacity() {
        ArrayStock stock = new ArrayStock(12L * LENGTH);
        Object lent = stock.lend(long.class, LENGTH);
        assertThat(stock.lend(long.class, LENGTH)).isNull();
        stock.takeBack(lent);
        assertThat(stock.lend(long.class, LENGTH)).isSameAs(lent);
    }

    @Test
    void idleArraysMakeWayForOtherShapes() {
        ArrayStock stock = new ArrayStock(12L * LENGTH);
        Object longs = stock.lend(long.class, LENGTH);
        stock.takeBack(longs);
        stock.takeBack(stock.lend(double.class, LENGTH));
        assertThat(stock.lend(long.class, LENGTH)).isNotNull().isNotSameAs(longs);
    }
}
