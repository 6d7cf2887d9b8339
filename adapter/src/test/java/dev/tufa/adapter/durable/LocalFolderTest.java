package dev.tufa.adapter.durable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opening and using real folders. */
class LocalFolderTest {
    private static Tables open(Path folder, boolean writing) {
        return new Tables(
                new LocalDisk(folder), new FolderLocks(folder), writing, new Limits(200, 800, 1000, 8000, true));
    }

    private static void assertRefused(Path folder, boolean writing, SqlState state, String problem) {
        assertThatThrownBy(() -> open(folder, writing))
                .isInstanceOfSatisfying(
                        TufaException.class, e -> assertThat(e.state()).isEqualTo(state))
                .hasMessageContainingAll(folder.toString(), problem);
    }

    @Test
    void anInterruptedThreadCommitsAndReadsAsAnyOther(@TempDir Path parent) {
        Path folder = parent.resolve("new").resolve("database");
        Workload workload = new Workload(1);
        Thread.currentThread().interrupt();
        try (Tables tables = open(folder, true)) {
            // An interrupt would cancel CHECKPOINT, as it does any statement, but these bring on automatic ones.
            for (int step = 0; step < 40; step++) {
                workload.step(tables, step % 4);
            }
            assertThat(folder.resolve("log-1.tufa")).doesNotExist();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        try (Tables tables = open(folder, false)) {
            assertThat(tables.contents()).isEqualTo(workload.acknowledged());
        }
    }

    @Test
    void aFolderOfOtherFilesIsNotTakenOver(@TempDir Path folder) throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        assertRefused(folder, true, SqlState.CONNECTION_REFUSED, "notes.txt");
        assertRefused(notes, true, SqlState.IO_ERROR, "not a folder");
        assertThat(new LocalDisk(folder).list()).containsExactly("notes.txt");
        assertThat(notes).hasContent("mine");
    }

    @Test
    void otherFilesBesideADatabaseAreLeftAlone(@TempDir Path folder) throws IOException {
        open(folder, true).close();
        Path copy = Files.writeString(folder.resolve("data-01-1.tufa"), "mine");
        try (Tables tables = open(folder, true)) {
            tables.checkpoint();
        }
        assertThat(copy).hasContent("mine");
    }

    @Test
    void aReaderMakesNothing(@TempDir Path folder) {
        assertRefused(folder.resolve("absent"), false, SqlState.UNDEFINED_DATABASE, "there is no database");
        assertRefused(folder, false, SqlState.UNDEFINED_DATABASE, "there is no database");
        assertThat(folder).isEmptyDirectory();
    }
}
