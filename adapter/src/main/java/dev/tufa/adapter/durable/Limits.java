package dev.tufa.adapter.durable;

/**
 * The sizes that steer a database's upkeep. Tests shrink them.
 *
 * @param inlineBytes how much of a table's new values may go in the log record of a commit, which then costs one sync
 * @param logStepBytes how far the log grows ahead of its records
 * @param fileBytes a data file takes no more segments once it is this large
 * @param checkpointBytes how much log and dead data make a checkpoint due, unless the manifest is larger
 * @param syncsInBackground whether loading workers go on while their full files are synced
 */
record Limits(int inlineBytes, int logStepBytes, long fileBytes, long checkpointBytes, boolean syncsInBackground) {
    static final Limits DEFAULT = new Limits(128 << 10, 64 << 10, 8 << 20, 4 << 20, true);

    /** Returns the size below which a checkpoint merges a data file with others. */
    long smallFileBytes() {
        return fileBytes / 32;
    }
}
