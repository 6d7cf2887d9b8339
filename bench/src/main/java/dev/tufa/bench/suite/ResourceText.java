package dev.tufa.bench.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads text from the class path. */
final class ResourceText {
    private ResourceText() {}

    static String read(String name) {
        try {
            return Resources.toString(Resources.getResource(name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
