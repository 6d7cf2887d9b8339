package dev.tufa.exec.plan;

/** What a join emits. The left input is probed and the right one is built. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** Left rows that have a match. */
    SEMI,
    /** Left rows that have none. */
    ANTI,
    /** Right rows that have a match. */
    RIGHT_SEMI,
    /** Right rows that have none. */
    RIGHT_ANTI,
    /**
     * Every left row and a BOOLEAN, which is the OR of the residual over the right rows whose keys match: TRUE if it
     * is for one, else NULL if it is for one, else FALSE. Keys that do not match, through a NULL or not, give FALSE.
     */
    MARK,
    /** As MARK, for an uncorrelated {@code left IN (right)}: one key, no residual, and a NULL key is unknown. */
    MARK_IN;

    public boolean isMark() {
        return this == MARK || this == MARK_IN;
    }

    /** Whether a left row without a match affects the output. */
    public boolean keepsUnmatchedLeft() {
        return this == LEFT || this == FULL || this == ANTI || isMark();
    }

    /** Whether a right row without a match reaches the output. */
    public boolean keepsUnmatchedRight() {
        return this == RIGHT || this == FULL || this == RIGHT_ANTI;
    }

    /** Whether matching rows are emitted side by side. */
    public boolean emitsPairs() {
        return this == INNER || this == LEFT || this == RIGHT || this == FULL;
    }
}
