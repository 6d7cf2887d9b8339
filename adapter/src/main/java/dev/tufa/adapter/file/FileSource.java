package dev.tufa.adapter.file;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.TableRef;

/**
 * A file as the planner sees it.
 *
 * @param stamp the state of the file that the schema and the estimate were taken from
 */
public record FileSource(TableRef.File ref, long estimatedRows, FileStamp stamp) {
    /** Whether the file is still there and looks unchanged, so that a plan made for it is valid. */
    public boolean isCurrent() {
        try {
            return stamp.equals(new InputFile(ref.name()).stamp());
        } catch (TufaException unreadable) {
            return false;
        }
    }
}
