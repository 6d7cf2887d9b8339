package dev.tufa.exec;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.backend.ArrowBackend;
import dev.tufa.exec.memory.MemoryPool;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails a test that leaves memory reserved, bytes off the heap or a temporary file open. It is a service, so JUnit
 * applies it to every test of every module that has this one's test classes on its class path.
 */
public final class LeakCheck implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    /** The planner's warm-up may be running a query in the background. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(LeakCheck.class);

    /** What the whole JVM holds. */
    record Held(long reservedBytes, long offHeapBytes, long temporaryFiles) {
        static Held now() throws IOException {
            return new Held(
                    MemoryPool.heap().reservedBytes(), ArrowBackend.allocatedBytesInJvm(), openTemporaryFiles());
        }

        boolean exceeds(Held other) {
            return reservedBytes > other.reservedBytes
                    || offHeapBytes > other.offHeapBytes
                    || temporaryFiles > other.temporaryFiles;
        }
    }

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        beforeEach(context);
    }

    /** Finds what a fixture has left. */
    @Override
    public void afterAll(ExtensionContext context) throws IOException, InterruptedException {
        afterEach(context);
    }

    /** What is held already belongs to a fixture of the class, or to a test that has failed for it. */
    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        context.getStore(NAMESPACE).put(Held.class, Held.now());
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException, InterruptedException {
        Held before = requireNonNull(context.getStore(NAMESPACE).get(Held.class, Held.class));
        Instant deadline = Instant.now().plus(PATIENCE);
        for (Held after = Held.now(); after.exceeds(before); after = Held.now()) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("the test left " + after + ", and began with " + before);
            }
            Thread.sleep(20);
        }
    }

    /** An open temporary file has no name in its folder, and only Linux lists it elsewhere. */
    private static long openTemporaryFiles() throws IOException {
        long count = 0;
        for (File descriptor : Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
            try {
                count += Files.readSymbolicLink(descriptor.toPath()).toString().contains("/tufa-temp-") ? 1 : 0;
            } catch (NoSuchFileException _closedMeanwhile) {
                // The listing itself had a descriptor.
            }
        }
        return count;
    }
}
