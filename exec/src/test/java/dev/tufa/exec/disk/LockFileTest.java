package dev.tufa.exec.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LockFileTest {
    @Test
    void keepsItsLocksWhateverElseTheJvmOpensAndCloses(@TempDir Path folder) throws Exception {
        Path path = folder.resolve(LockFile.NAME);
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), folder).resolve(LockFile.NAME);
        try (Child child = Child.start(LockFileTest.class, path)) {
            try (LockFile first = LockFile.openOrCreate(path)) {
                assertThat(first.tryLock(7, 1, false)).isNotNull();
                try (LockFile second = LockFile.openShared(alias)) {
                    assertThat(second.tryLock(7, 1, true)).isNull();
                    assertThat(second.tryLock(8, 1, true)).isNotNull();
                }
                openAndCloseInAnotherClassLoader(alias);
                System.gc();
                Thread.currentThread().interrupt();
                assertThat(first.isFree(8, 1, false)).isTrue();
                assertThat(Thread.interrupted()).isTrue();
                assertThat(child.ask("7")).isEqualTo("held");
                assertThat(child.ask("8")).isEqualTo("taken");
                assertThat(first.isFree(8, 1, true)).isFalse();
            }
            assertThat(child.ask("7")).isEqualTo("taken");
            child.kill();
            try (LockFile again = LockFile.openOrCreate(path)) {
                assertThat(again.isFree(0, 100, false)).isTrue();
            }
        }
    }

    private static void openAndCloseInAnotherClassLoader(Path path) throws Exception {
        Class<?> copy = ClassPathCopy.load(LockFile.class);
        assertThat(copy).isNotEqualTo(LockFile.class);
        ((Closeable) copy.getMethod("openOrCreate", Path.class).invoke(null, path)).close();
    }

    /** Tries to take each position that it is sent. */
    public static void main(String[] arguments) throws IOException {
        BufferedReader requests = Child.requests();
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            LockFile file = LockFile.openOrCreate(Path.of(arguments[0]));
            System.out.println(file.tryLock(Long.parseLong(line), 1, false) == null ? "held" : "taken");
        }
    }
}
