package dev.tufa.adapter.file;

import com.google.common.cache.Cache;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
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

    private record Key(InputFile file, FileStamp stamp, FileOptions options, FileFormat format) {}

    /** A file that was only sampled, in a form that another process can describe. */
    public record Unsettled(FileFormat format, InputFile file, FileOptions options) implements Serializable {
        /** Returns the final description. */
        public FileDescription describe(FileContext context) {
            format.describe(file, options, context);
            context.guesses().settle(context);
            return format.describe(file, options, context);
        }
    }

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
        Key key = new Key(file, file.stamp(), options, format);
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

    public int pendingCount() {
        return pending.size();
    }

    /** Whether settling has ever changed a description. No guess is made after that. */
    public boolean wereRefuted() {
        return refuted;
    }

    /** Makes every description final, that of a pruned file too: types must not depend on earlier queries. */
    public void settle(FileContext context) {
        List<Map.Entry<Key, Guess>> guesses = List.copyOf(Map.copyOf(pending).entrySet());
        context.parallel(guesses.size(), index -> {
            Guess guess = guesses.get(index).getValue();
            settle(guesses.get(index).getKey(), guess.settle(context));
        });
    }

    /** As {@link #settle}, with the final descriptions from elsewhere, in the order of the files. */
    public void settleBy(Function<List<Unsettled>, List<FileDescription>> describer) {
        List<Key> keys = List.copyOf(pending.keySet());
        List<FileDescription> found = describer.apply(keys.stream()
                .map(key -> new Unsettled(key.format(), key.file().absolute(), key.options()))
                .toList());
        for (int i = 0; i < keys.size(); i++) {
            settle(keys.get(i), found.get(i));
        }
    }

    private void settle(Key key, FileDescription description) {
        remember(key, description);
        Guess guess = pending.remove(key);
        if (guess != null && !description.readsAs(guess.description())) {
            refuted = true;
        }
    }
}
