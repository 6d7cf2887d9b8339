package dev.tufa.exec.aggregate;

/**
 * Decides when one worker empties its group table, by how often rows find their group there already. Where most do,
 * the table may outgrow the caches. Where few do, looking costs more than it saves, so for a while each row is taken as
 * a group of its own, and left to the merge.
 */
final class Intake {
    /** A table grows to this many runs, beyond which nearly every probe misses the processor's caches. */
    private static final int MOST_RUNS = 8;

    private static final int MOST_UNCHECKED_RUNS = 16;
    private static final double FOUND_TO_GROW = 0.6;
    /** A string costs more to copy to a run and merge than a word does, so looking for it pays sooner. */
    private static final double FOUND_TO_LOOK_FOR_TEXT = 0.15;

    private static final double FOUND_TO_LOOK = 0.5;
    private static final double FOUND_WHEN_THRIFTY = 0.02;

    private boolean thrifty;
    private long rows;
    /** How many runs the table may hold before the next decision. */
    private int runs = 1;
    /** The rows and groups when the table was half as large as that. */
    private long halfwayRows;

    private int halfwayGroups;
    private int uncheckedRuns;
    private int nextUncheckedRuns = 1;

    /** Whether rows should look for their group. This changes only when the table is emptied. */
    boolean looksUp() {
        return uncheckedRuns == 0;
    }

    /** Notes more rows, after which the table has so many groups, and returns whether it should be emptied. */
    boolean isFull(int addedRows, int groups, int runRows) {
        rows += addedRows;
        long limit = (long) runs * runRows;
        if (groups <= limit / 2) {
            halfwayRows = rows;
            halfwayGroups = groups;
        }
        if (groups < limit) {
            return false;
        }
        boolean grows = looksUp()
                && runs < MOST_RUNS
                && found(groups - halfwayGroups, rows - halfwayRows) >= (thrifty ? FOUND_WHEN_THRIFTY : FOUND_TO_GROW);
        if (grows) {
            runs *= 2;
            halfwayRows = rows;
            halfwayGroups = groups;
        }
        return !grows;
    }

    /** From now on, goes for fewer states at nearly any cost: they may go to disk, or too many would go to one worker. */
    void beThrifty() {
        thrifty = true;
    }

    /** Notes that the table was emptied of so many groups. */
    void emptied(int groups, boolean hadText) {
        double wanted = thrifty ? FOUND_WHEN_THRIFTY : hadText ? FOUND_TO_LOOK_FOR_TEXT : FOUND_TO_LOOK;
        if (!looksUp()) {
            uncheckedRuns--;
        } else if (found(groups, rows) < wanted) {
            uncheckedRuns = nextUncheckedRuns;
            nextUncheckedRuns = Math.min(MOST_UNCHECKED_RUNS, 4 * nextUncheckedRuns);
        } else {
            nextUncheckedRuns = 1;
        }
        restart();
    }

    /** Notes that the table is empty. */
    void restart() {
        rows = 0;
        halfwayRows = 0;
        halfwayGroups = 0;
        runs = 1;
    }

    private static double found(long newGroups, long rows) {
        return 1 - (double) newGroups / rows;
    }
}
