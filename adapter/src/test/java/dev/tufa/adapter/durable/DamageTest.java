package dev.tufa.adapter.durable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Whatever happens to a closed database's files, it gives the right rows or an error that names the file. */
class DamageTest {
    private final SimulatedDisk sound = new SimulatedDisk();
    private final Map<String, List<Long>> contents =
            Map.of("old", Tables.range(0, 40), "logged", Tables.range(100, 123));

    DamageTest() {
        try (Tables tables = Tables.writing(sound)) {
            Tables.create(tables.catalog, "old", Tables.range(0, 40));
            tables.checkpoint();
            Tables.create(tables.catalog, "logged", Tables.range(100, 120));
            for (long number = 120; number < 123; number++) {
                Tables.insert(tables.catalog, "logged", List.of(number));
            }
        }
    }

    private SimulatedDisk with(String name, byte[] bytes) {
        SimulatedDisk disk = sound.afterKill();
        disk.put(name, bytes);
        return disk;
    }

    /** Returns whether the damage is reported. If not, the rows must be right. */
    private boolean isReported(SimulatedDisk disk, String name, boolean writing) {
        List<String> names = disk.list();
        try (Tables tables = Tables.briefly(disk, writing)) {
            assertThat(tables.contents()).isEqualTo(contents);
            return false;
        } catch (TufaException e) {
            assertThat(e.state()).isEqualTo(SqlState.DATA_CORRUPTED);
            assertThat(e).hasMessageContaining(name);
            assertThat(disk.list()).as("the files that a rescue would need").isEqualTo(names);
            return true;
        }
    }

    @Test
    void everyChangedByteIsReportedExceptInOneMarkOfTheLog() {
        for (String name : sound.list()) {
            for (int at = 0; at < sound.size(name); at++) {
                byte[] bytes = sound.get(name);
                bytes[at] ^= (byte) (1 << (at % 8));
                boolean inMark = name.startsWith("log") && at >= FileHeader.BYTES && at < LogMarks.FIRST_RECORD;
                assertThat(isReported(with(name, bytes), name, at % 2 == 0))
                        .as("byte %d of %s", at, name)
                        .isEqualTo(!inMark);
            }
        }
    }

    @Test
    void everyTruncationIsReported() {
        for (String name : sound.list()) {
            for (int length = 0; length < sound.size(name); length++) {
                assertThat(isReported(with(name, Arrays.copyOf(sound.get(name), length)), name, length % 2 == 0))
                        .as("%s cut to %d bytes", name, length)
                        .isTrue();
            }
        }
    }

    @Test
    void aMissingOrMisplacedFileIsReported() throws IOException {
        for (String name : sound.list()) {
            SimulatedDisk disk = sound.afterKill();
            disk.delete(name);
            assertThat(isReported(disk, name, true)).isTrue();
            assertThat(isReported(disk, name, false)).isTrue();
            if (name.startsWith("data")) {
                assertThat(isReported(with(name, sound.get("log-2.tufa")), name, true))
                        .isTrue();
            }
        }
    }

    @Test
    void anOlderManifestDoesNotCostTheLaterFiles() {
        SimulatedDisk disk = sound.afterKill();
        try (Tables tables = Tables.writing(disk)) {
            tables.checkpoint();
            Tables.insert(tables.catalog, "old", List.of(40L));
        }
        sound.list().forEach(name -> disk.put(name, sound.get(name)));
        assertThat(isReported(disk, Manifest.NAME, true)).isTrue();
    }

    @Test
    void rubbishAfterTheLastCommitIsATornTail() {
        SimulatedDisk disk = with("log-2.tufa", Bytes.concat(sound.get("log-2.tufa"), new byte[100]));
        assertThat(isReported(disk, "log-2.tufa", false)).isFalse();
        assertThat(isReported(disk, "log-2.tufa", true)).isFalse();
        assertThat(disk.get("log-2.tufa")).hasSameSizeAs(sound.get("log-2.tufa"));
    }

    @Test
    void aDamagedTableLeavesTheOthersUsableAndCanBeDropped() {
        SimulatedDisk disk = with("data-1-1.tufa", new byte[10]);
        try (Tables tables = Tables.writing(disk)) {
            tables.checkpoint();
            assertThatThrownBy(tables::contents).hasMessageContaining("data-1-1.tufa");
            Tables.drop(tables.catalog, "old");
            tables.checkpoint();
            assertThat(tables.contents()).isEqualTo(Map.of("logged", Tables.range(100, 123)));
            assertThat(disk.list()).doesNotContain("data-1-1.tufa");
        }
    }

    @Test
    void aNewerFormatIsRefusedAndLeftAlone() {
        byte[] manifest = sound.get(Manifest.NAME);
        Checksums.seal(ByteBuffer.wrap(manifest).putInt(4, 2).position(FileHeader.BYTES - Integer.BYTES), 0);
        SimulatedDisk disk = with(Manifest.NAME, manifest);
        disk.watcher = (operation, name) -> {
            throw new AssertionError(operation + " " + name);
        };
        assertThatThrownBy(() -> Tables.writing(disk))
                .hasMessageContainingAll(Manifest.NAME, "is in storage format 2", "reads format 1", "newer Tufa");
    }
}
