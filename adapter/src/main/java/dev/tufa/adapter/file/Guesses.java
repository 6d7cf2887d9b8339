package dev.tufa.adapter.file;

import com.google.common.cache.Cache;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The text files that one statement has described, some perhaps from a sample. The statement runs on those types, but
 * must {@link #settle} them before it shows or stores anything, and start again if one has changed. Thread-safe.
 */
public final class Guesses {
    private final Settled settled;
    private final Map<Key, Guess> pending = new ConcurrentHashMap<>();
    /** The statement's own copy, since it must not guess again whatever the database forgets. */
    private final Map<Key, FileDescription> known = new ConcurrentHashMap<>();

    private volatile boolean refuted;

    private record Key(InputFile file, FileStamp stamp, FileOptions options, Class<?> format) {}

    /** The final descriptions that a database remembers. */
    public static final class Settled {
        private final Cache<Key, FileDescription> descriptions = FileDescription.newCache();
    }

    public Guesses(Settled settled) {
        this.settled = settled;
    }

    /** Returns a file's final description if that is known, and else a guess at it. */
    public FileDescription describe(
            FileFormat format, InputFile file, FileOptions options, FileContext context, Supplier<Guess> sample) {
        Key key = new Key(file, file.stamp(), options, format.getClass());
        FileDescription description = known.getOrDefault(key, settled.descriptions.getIfPresent(key));
        if (description != null) {
            return description;
        }
        Guess guess = pending.get(key);
        if (guess != null) {
            return guess.description();
        }
        guess = sample.get();
        // A file that keeps changing could refute one guess after another.
        if (guess.isFinal() || refuted) {
            return remember(key, guess.settle(context));
        }
        return Objects.requireNonNullElse(pending.putIfAbsent(key, guess), guess)
                .description();
    }

    private FileDescription remember(Key key, FileDescription description) {
        known.put(key, description);
        settled.descriptions.put(key, description);
        return description;
    }

    /** Returns the guess that gave exactly this description, if it has yet to be confirmed. */
    public @Nullable Guess pending(InputFile file, FileDescription description) {
        return pending.entrySet().stream()
                .filter(entry -> entry.getKey().file().equals(file))
                .map(Map.Entry::getValue)
                .filter(guess -> guess.description().equals(description))
                .findAny()
                .orElse(null);
    }

    /** Whether some description is not yet final. */
    public boolean arePending() {
        return !pending.isEmpty();
    }

    /** Whether settling has ever changed a description. No guess is made after that. */
    public boolean wereRefuted() {
        return refuted;
    }

    /** Makes every description final, that of a pruned file too: types must not depend on earlier queries. */
    public void settle(FileContext context) {
        List<Map.Entry<Key, Guess>> guesses = List.copyOf(Map.copyOf(pending).entrySet());
        context.parallel(guesses.size(), index -> {
            Key key = guesses.get(index).getKey();
            Guess guess = guesses.get(index).getValue();
            if (!remember(key, guess.settle(context)).readsAs(guess.description())) {
                refuted = true;
            }
            pending.remove(key);
        });
    }
}
