package dev.tufa.adapter.json;

import dev.tufa.exec.error.SqlState;

/** Something wrong at a position of the buffer. {@link Records#explain} makes an error of it. */
final class Flaw extends RuntimeException {
    private static final long serialVersionUID = 1;

    final SqlState state;
    final int position;

    Flaw(SqlState state, int position, String problem) {
        super(problem, null, false, false);
        this.state = state;
        this.position = position;
    }

    static Flaw syntax(int position, String problem) {
        return new Flaw(SqlState.BAD_FILE_FORMAT, position, problem);
    }
}
