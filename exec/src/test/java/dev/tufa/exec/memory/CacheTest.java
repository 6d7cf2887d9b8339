package dev.tufa.exec.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CacheTest {
    private static final int PAGE_BYTES = 10;

    private final MemoryPool pool = MemoryPool.withLimit(1000);
    private final Cache cache = new Cache(pool, Cache.Policy.WHEN_SHORT);
    private int loads;
    private boolean diskFull;

    private final class Page extends Cache.Entry {
        private final Reservation reservation;

        Page(Cache owner, MemoryPool budget) {
            super(owner);
            reservation = budget.reserve("a page");
        }

        void load() {
            pin();
            loads += reservation.bytes() == 0 ? 1 : 0;
            reservation.resize(PAGE_BYTES);
        }

        @Override
        protected long residentBytes() {
            return reservation.bytes();
        }

        @Override
        protected boolean isUnsaved() {
            return true;
        }

        @Override
        protected void evict() {
            if (diskFull) {
                throw new TufaException(SqlState.DISK_FULL, "the disk is full");
            }
            reservation.close();
        }
    }

    private List<Page> pages(int count) {
        return Stream.generate(() -> new Page(cache, pool)).limit(count).toList();
    }

    /** Returns how many pages had to be loaded. */
    private int scan(List<Page> pages) {
        loads = 0;
        for (Page page : pages) {
            page.load();
            page.unpin();
        }
        return loads;
    }

    @Test
    void aScanLargerThanTheCacheKeepsHotEntriesAndPartOfItself() {
        List<Page> small = pages(20);
        List<Page> large = pages(200);
        scan(small);
        scan(small);
        scan(large);
        for (int round = 0; round < 4; round++) {
            assertThat(scan(small)).isZero();
            // Three quarters of the budget hold 75 pages.
            assertThat(scan(large)).isLessThan(150);
        }
    }

    @Test
    void entriesThatAreNoLongerUsedGiveWay() {
        List<Page> old = pages(75);
        List<Page> recent = pages(60);
        scan(old);
        scan(old);
        scan(recent);
        scan(recent);
        assertThat(scan(recent)).isZero();
    }

    @Test
    void aReservationEvictsAllButThePinned() {
        List<Page> pages = pages(70);
        scan(pages);
        pages.get(3).load();
        Reservation sort = pool.reserve("Sort");
        assertThat(sort.tryResize(800)).isFalse();
        assertThat(scan(pages))
                .as("loads after a request that could never be granted")
                .isZero();
        assertThat(sort.tryResize(740)).isTrue();
        sort.resize(990);
        assertThatThrownBy(() -> sort.resize(991)).hasMessageContaining("Sort");
        assertThat(pages.get(3).residentBytes()).isPositive();
    }

    @Test
    void hotEntriesGoInTheOrderOfTheirLastUseAndNeverWhilePinned() {
        List<Page> pages = pages(5);
        scan(pages);
        scan(pages);
        scan(pages.subList(1, 2));
        pages.get(0).load();
        pages.get(4).retire();
        assertThat(cache.idleBytes()).isEqualTo(3 * PAGE_BYTES);
        for (int next : List.of(2, 3, 1)) {
            assertThat(cache.evictOne()).isTrue();
            assertThat(pages.get(next).residentBytes()).isZero();
        }
        assertThat(cache.evictOne()).isFalse();
        pages.get(0).unpin();
        assertThat(cache.evictOne()).isTrue();
        assertThat(cache.idleBytes()).isZero();
    }

    @Test
    void aDatabaseEvictsFromAnotherThatSharesItsBudget() {
        MemoryPool idle = pool.child(Long.MAX_VALUE);
        Cache idleCache = new Cache(idle, Cache.Policy.WHEN_SHORT);
        scan(Stream.generate(() -> new Page(idleCache, idle)).limit(70).toList());
        assertThat(pool.child(Long.MAX_VALUE).reserve("Sort").tryResize(700)).isTrue();
        assertThat(idle.reservedBytes()).isEqualTo(50);
    }

    @Test
    void aCacheOfLastResortGivesOnlyWhatNoOtherCan() {
        Page costly = new Page(new Cache(pool, Cache.Policy.LAST_RESORT), pool);
        scan(List.of(costly));
        scan(pages(200));
        Reservation sort = pool.reserve("Sort");
        sort.resize(990);
        assertThat(costly.residentBytes()).isPositive();
        sort.resize(1000);
        assertThat(costly.residentBytes()).isZero();
    }

    @Test
    void aFailedWriteLosesNothingAndIsReportedOnlyWhereItMatters() {
        List<Page> pages = pages(90);
        diskFull = true;
        scan(pages);
        assertThat(pool.reserve("Sort").tryResize(500)).isFalse();
        assertThatThrownBy(() -> pool.reserve("Sort").resize(500)).hasMessage("the disk is full");
        assertThat(scan(pages)).isZero();
    }
}
