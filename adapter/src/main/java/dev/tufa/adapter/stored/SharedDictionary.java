package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary that the chunks of one column have in common while they are in memory, through every version of their
 * table. A block holds its own strings, so this is never stored. Thread-safe.
 */
final class SharedDictionary {
    private final AtomicReference<Lexicon> latest = new AtomicReference<>(Lexicon.EMPTY);
    private final AtomicInteger users = new AtomicInteger();

    /** Whether the last text that was not short stayed plain, while no other chunk had codes. */
    private volatile boolean hopeless;

    /**
     * Codes new text; see {@link Lexicon#encode}. Returns the empty lexicon if the text should stay plain.
     *
     * @param isShort whether the text is a small part of a segment, which follows the example of the longer ones
     */
    Lexicon encode(Vector text, long[] codes, boolean isShort) {
        if (isShort && hopeless) {
            return Lexicon.EMPTY;
        }
        Lexicon used = extend(shared -> shared.encode(text, codes));
        if (!isShort) {
            hopeless = latest.get() == Lexicon.EMPTY;
        }
        return used;
    }

    /** Recodes text that has a dictionary of its own. Returns the empty lexicon, and does nothing, if it is too large. */
    Lexicon recode(Vector text) {
        Dictionary own = text.dictionary();
        if (own == null) {
            return Lexicon.EMPTY;
        }
        long[] newCodes = new long[own.size()];
        Lexicon used = extend(shared -> shared.include(own, newCodes));
        Dictionary dictionary = used.dictionary();
        if (dictionary != null) {
            boolean[] nulls = text.nulls() == null ? null : text.nulls().clone();
            long[] codes = text.resetCodes(text.type(), text.count(), dictionary);
            for (int row = 0; row < text.count(); row++) {
                codes[row] = newCodes[(int) codes[row]];
            }
            if (nulls != null) {
                System.arraycopy(nulls, 0, text.writableNulls(), 0, text.count());
            }
        }
        return used;
    }

    /** Starts again if another worker has meanwhile extended the lexicon. */
    private Lexicon extend(Function<Lexicon, @Nullable Lexicon> coding) {
        Lexicon shared;
        Lexicon used;
        do {
            shared = latest.get();
            used = coding.apply(shared);
        } while (used != null && used != shared && !latest.compareAndSet(shared, used));
        return used == null ? Lexicon.EMPTY : used;
    }

    /** Returns the longest lexicon in which the codes of {@code older} mean the same. */
    Lexicon latestOf(Lexicon older) {
        Lexicon shared = Objects.requireNonNull(latest.get());
        return shared.grewFrom(older) ? shared : older;
    }

    /** Keeps the strings until {@code user} and all others are released. No budget counts them after that. */
    void keepUntilReleased(Owner user) {
        users.incrementAndGet();
        user.onRelease(() -> {
            if (users.decrementAndGet() == 0) {
                latest.set(Lexicon.EMPTY);
            }
        });
    }
}
