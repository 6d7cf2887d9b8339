package dev.tufa.exec.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tufa.exec.error.IoErrors;
import dev.tufa.exec.error.SqlState;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

final class TempFileTest {
    @TempDir
    Path directory;

    @Test
    void givesBackWhatWasWrittenAlsoToAnInterruptedThread() {
        byte[] large = new byte[700_001];
        new Random(1).nextBytes(large);
        try (TempFile file = new TempFile(new TempSpace(directory))) {
            assertThat(directory).isEmptyDirectory();
            Thread.currentThread().interrupt();
            TempFile.Extent first = file.write(new byte[] {1, 2, 3});
            TempFile.Extent second = file.write(large);
            file.write(first.offset(), new byte[] {9, 8});
            assertThat(file.read(first)).containsExactly(9, 8, 3);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(file.read(second)).isEqualTo(large);
        }
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void writesWhereDiscardedBytesWere() {
        try (TempFile file = new TempFile(new TempSpace(directory))) {
            TempFile.Extent first = file.write(new byte[10]);
            TempFile.Extent second = file.write(new byte[10]);
            TempFile.Extent kept = file.write(new byte[] {7});
            file.discard(second);
            file.discard(first);
            assertThat(file.write(new byte[15]).offset()).isZero();
            assertThat(file.write(new byte[6]).offset()).isEqualTo(21);
            assertThat(file.read(kept)).containsExactly(7);
        }
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void sweepsOnlyOurFoldersOfDeadProcesses(@TempDir Path elsewhere) throws IOException {
        Path foreign = Files.createDirectory(directory.resolve("tufa-temp-1"));
        Path notes = Files.writeString(foreign.resolve("notes.txt"), "mine");
        Path linkedLock = Files.createFile(elsewhere.resolve("tufa-temp-2.tufa.lock"));
        Path link = Files.createSymbolicLink(directory.resolve("tufa-temp-2"), elsewhere);
        Path otherName = Files.createDirectory(directory.resolve("tufa-temp-files"));
        Files.createDirectory(directory.resolve("tufa-temp-3")); // Its process died before it made the lock.
        try (Child child = Child.start(TempFileTest.class, directory)) {
            assertThat(child.nextLine()).isEqualTo("written");
            TempFile.sweep(directory);
            List<Path> ours = new ArrayList<>(TempFolder.listIn(directory));
            ours.removeAll(List.of(foreign, link));
            assertThat(ours).hasSize(1);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(ours.get(0))))
                    .isEqualTo("rwx------");
        }
        TempFile.sweep(directory);
        assertThat(directory.toFile().listFiles()).containsOnly(foreign.toFile(), link.toFile(), otherName.toFile());
        assertThat(notes).hasContent("mine");
        assertThat(linkedLock).exists();
    }

    @Test
    void sweepsDoNotHarmFoldersThatAreBeingMade() {
        IntStream.range(0, 600).parallel().forEach(round -> {
            try (TempFile file = new TempFile(new TempSpace(directory))) {
                assertThat(file.read(file.write(new byte[] {(byte) round}))).containsExactly(round);
            }
        });
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void filesShareALimitAndGiveTheirRoomBack() {
        TempSpace space = new TempSpace(directory);
        space.configure(directory, 100);
        try (TempFile second = new TempFile(space)) {
            try (TempFile first = new TempFile(space)) {
                first.discard(first.write(new byte[60]));
                first.write(new byte[60]);
                assertThatThrownBy(() -> second.write(0, new byte[41])).hasMessageContainingAll("60", "temp_limit");
            }
            second.write(0, new byte[100]);
        }
    }

    @Test
    void leavesSomeOfTheDiskFree() {
        try (TempFile file = new TempFile(new TempSpace(directory))) {
            assertThatThrownBy(() -> file.write(2 * directory.toFile().getTotalSpace(), new byte[1]))
                    .hasMessageContainingAll("nearly full", "temp_directory");
        }
    }

    @Test
    void namesTheSettingWhenItCannotWrite() throws IOException {
        try (TempFile file = new TempFile(new TempSpace(Files.createFile(directory.resolve("plain"))))) {
            assertThatThrownBy(() -> file.write(new byte[1]))
                    .hasMessageContainingAll("plain", "it is not a folder", "temp_directory");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void tellsAFullDisk() throws IOException {
        try (OutputStream full = new FileOutputStream("/dev/full")) {
            assertThat(IoErrors.state(catchThrowableOfType(IOException.class, () -> full.write(1))))
                    .isEqualTo(SqlState.DISK_FULL);
        }
    }

    /** Keeps a temporary file open until it is killed. */
    public static void main(String[] arguments) throws IOException {
        try (TempFile file = new TempFile(new TempSpace(Path.of(arguments[0])))) {
            file.write(new byte[1000]);
            System.out.println("written");
            Child.requests().readLine();
        }
    }
}
