package dev.tufa.jdbc.shell;

import dev.tufa.planner.error.Secrets;
import java.time.Instant;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that leaves out every command that may hold a password. */
final class DiscreetHistory extends DefaultHistory {
    @Override
    public void add(Instant time, String line) {
        if (!Secrets.mayBeIn(line)) {
            super.add(time, line);
        }
    }
}
