package dev.tufa.exec.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MemoryPoolTest {
    private final MemoryPool heap = MemoryPool.withLimit(100);

    @Test
    void queriesOfDatabasesOffTheHeapStillShareTheHeap() {
        MemoryPool database = MemoryPool.withLimit(1000);
        MemoryPool.withLimit(1000).sharedWith(heap).reserve("Sort").resize(70);
        Reservation join = database.sharedWith(heap).reserve("HashJoin");
        assertThatThrownBy(() -> join.resize(40))
                .hasMessageContaining("HashJoin needs 40 more bytes, but only 30 of the limit of 100 are free");
        assertThat(database.reservedBytes()).isZero();
        assertThat(heap.reservedBytes()).isEqualTo(70);
    }

    @Test
    void aQueryWaitsForAnotherToGiveMemoryBack() {
        Reservation sort = heap.reserve("Sort");
        sort.resize(90);
        AtomicInteger looks = new AtomicInteger();
        heap.alsoCount(() -> {
            // Later than the looks of one attempt.
            if (looks.incrementAndGet() == 10) {
                sort.close();
            }
            return 0;
        });
        try (Owner queries = new Owner()) {
            OpenQueries.add(queries);
            OpenQueries.add(queries);
            heap.reserve("HashJoin").resize(40);
        }
        assertThat(heap.reservedBytes()).isEqualTo(40);
    }

    @Test
    void bytesThatChangeAccountsStayReserved() {
        Reservation rows = heap.reserve("HashJoin");
        Reservation table = heap.reserve("HashJoin");
        rows.resize(70);
        table.resize(10);
        table.takeOver(rows);
        rows.close();
        assertThat(heap.reservedBytes()).isEqualTo(80);
        table.close();
        assertThat(heap.reservedBytes()).isZero();
    }

    @Test
    void aBudgetThatIsReachedTwiceCountsOnce() {
        try (Reservation sort = heap.child(80).sharedWith(heap).reserve("Sort")) {
            sort.resize(60);
            assertThat(heap.reservedBytes()).isEqualTo(60);
        }
        assertThat(heap.reservedBytes()).isZero();
    }
}
