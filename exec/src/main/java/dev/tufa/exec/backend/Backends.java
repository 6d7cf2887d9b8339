package dev.tufa.exec.backend;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.List;
import java.util.Locale;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Finds the backend that a {@code backend} setting names. */
public final class Backends {
    private Backends() {}

    /** Returns a new backend: a built-in one, or one registered as a {@link Backend} service. Case does not matter. */
    public static Backend named(String name, long memoryLimitBytes) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case AdaptiveBackend.NAME -> new AdaptiveBackend(memoryLimitBytes);
            case HeapBackend.NAME -> new HeapBackend();
            case ArrowBackend.NAME -> new ArrowBackend();
            default -> service(name);
        };
    }

    public static boolean isBuiltIn(Backend backend) {
        return backend instanceof StoringBackend || backend instanceof AdaptiveBackend;
    }

    private static Backend service(String name) {
        List<String> known = Lists.newArrayList(AdaptiveBackend.NAME, HeapBackend.NAME, ArrowBackend.NAME);
        try {
            for (Backend backend : ServiceLoader.load(Backend.class)) {
                if (backend.name().equalsIgnoreCase(name)) {
                    return backend;
                }
                known.add(backend.name());
            }
        } catch (ServiceConfigurationError e) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "cannot look for the backend '" + name + "': " + e.getMessage() + "; mend or remove that service",
                    e);
        }
        throw new TufaException(
                SqlState.INVALID_PARAMETER_VALUE,
                "there is no backend '" + name + "'; use one of " + String.join(", ", known));
    }
}
