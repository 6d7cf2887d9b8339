package dev.tufa.adapter.json;

import dev.tufa.exec.error.SqlState;
import java.time.ZoneId;

/**
 * How strictly a scan reads a file.
 *
 * @param isGuess whether the types come from a sample, so that whatever the sample did not show must fail the scan
 * @param lastKeyWins whether a key may be repeated in an object
 * @param ignoresUnknownKeys whether a key without a column or field is left out
 */
record Rules(Hints hints, boolean isGuess, boolean lastKeyWins, boolean ignoresUnknownKeys, ZoneId zone) {
    boolean isDeclared() {
        return hints.isDeclared();
    }

    /** Throws unless a later value of a key may replace an earlier one. */
    void checkRepeatAllowed(int position, String key) {
        if (!lastKeyWins) {
            throw new Flaw(
                    SqlState.BAD_FILE_FORMAT,
                    position,
                    "the key \"%s\" appears twice in one object; set repeated_keys = 'last' to keep its last value"
                            .formatted(key));
        }
    }
}
