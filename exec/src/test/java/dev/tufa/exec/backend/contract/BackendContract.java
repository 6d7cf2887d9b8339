package dev.tufa.exec.backend.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.backend.Backends;
import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs its subclasses' tests on every backend, and checks after each that all memory has come back. */
@ParameterizedClass
@CsvSource({"heap, 1", "arrow, 1", "adaptive, 1", "adaptive, " + Long.MAX_VALUE, "list, 1"})
abstract class BackendContract {
    static final List<Samples.Sample> SAMPLES = Samples.all();
    static final Backend HEAP = new HeapBackend();

    final Random random = new Random(2);
    final Owner owner = new Owner();
    final Vector scratch = new Vector();

    @Parameter(0)
    String name;

    @Parameter(1)
    long memoryLimitBytes;

    Backend backend;

    @BeforeEach
    final void findBackend() {
        backend = Backends.named(name, memoryLimitBytes);
    }

    @AfterEach
    final void allMemoryComesBack() {
        owner.close();
        assertThat(backend.allocatedBytes()).isZero();
    }

    final Column column(Type type, Object... values) {
        return new Samples.Sample(type, Arrays.asList(values)).build(backend, owner);
    }

    /** Whether the backend's columns die with their owner, and count as allocated until then. */
    final boolean frees() {
        return backend.isOffHeap() || backend instanceof ListBackend;
    }

    static void assertFails(SqlState state, ThrowingCallable action) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        TufaException.class, e -> assertThat(e.state()).isEqualTo(state));
    }
}
