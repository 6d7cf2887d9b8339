package dev.tufa.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.backend.ArrowBackend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.disk.TempFile;
import dev.tufa.exec.disk.TempSpace;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

final class LeakCheckTest {
    @Test
    void noticesReservedAndOffHeapBytes() throws IOException {
        LeakCheck.Held before = LeakCheck.Held.now();
        try (Reservation reservation = MemoryPool.heap().child(100).reserve("a test")) {
            reservation.grow(1);
            assertThat(LeakCheck.Held.now().exceeds(before)).isTrue();
        }
        try (MaterializedBatch batch = MaterializedBatch.fromRows(
                Schema.unnamed(List.of(Type.BIGINT)), List.of(List.of(1L), List.of(2L)), new ArrowBackend())) {
            assertThat(LeakCheck.Held.now().offHeapBytes())
                    .isGreaterThanOrEqualTo(before.offHeapBytes() + batch.rowCount());
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void noticesAnOpenTemporaryFile(@TempDir Path directory) throws IOException {
        LeakCheck.Held before = LeakCheck.Held.now();
        try (TempFile file = new TempFile(new TempSpace(directory))) {
            file.write(new byte[1]);
            assertThat(LeakCheck.Held.now().exceeds(before)).isTrue();
        }
    }
}
