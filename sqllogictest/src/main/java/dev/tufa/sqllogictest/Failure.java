package dev.tufa.sqllogictest;

/**
 * A record that failed.
 *
 * @param line where the record starts, or 0 for a fault of the script as a whole
 * @param fault what went wrong
 */
public record Failure(String script, int line, String sql, String fault) {
    @Override
    public String toString() {
        return (script + ":" + line + ": " + fault + "\n" + sql.indent(4)).stripTrailing();
    }
}
