package dev.tufa.jdbc.shell;

import com.google.common.base.Throwables;
import dev.tufa.exec.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.reader.impl.history.DefaultHistory;
import org.jspecify.annotations.Nullable;
import sqlline.BuiltInProperty;
import sqlline.DispatchCallback;
import sqlline.SqlLine;
import sqlline.SqlLineParser;

/** sqlline with Tufa's quoting rules, and a stack trace only for a fault of our own. */
final class TufaSqlLine extends SqlLine {
    private int errorCount;

    @Override
    public boolean error(String message) {
        errorCount++;
        return super.error(message);
    }

    @Override
    public LineReader getConsoleReader(@Nullable InputStream input, History history) throws IOException {
        LineReader reader = super.getConsoleReader(input, history);
        // A backslash is an ordinary character in SQL: '\' is a whole string.
        ((DefaultParser) reader.getParser()).setEscapeChars(new char[0]);
        // sqlline makes the history itself, and would write passwords into its file.
        History discreet = new DiscreetHistory();
        ((LineReaderImpl) reader).setHistory(discreet);
        if (input == null) {
            discreet.attach(reader);
        }
        return reader;
    }

    @Override
    public void handleException(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof SQLException sql) {
                error("Error: " + sql.getMessage() + " (SQLSTATE " + sql.getSQLState() + ")");
                if (getOpts().getVerbose() || SqlState.INTERNAL_ERROR.code().equals(sql.getSQLState())) {
                    error(Throwables.getStackTraceAsString(sql));
                }
                return;
            }
        }
        error("Error: " + Throwables.getRootCause(failure));
    }

    @Override
    public void info(String message) {
        boolean isBanner = message.startsWith("sqlline version");
        super.info(isBanner ? "End each statement with a semicolon. !help lists commands; !quit leaves." : message);
    }

    /** Prepares for input that is not typed. */
    void detachFromTerminal() throws IOException {
        // Any other type makes JLine start a process to learn the terminal's capabilities.
        System.setProperty("org.jline.terminal.type", "dumb");
        LineReader reader = getConsoleReader(InputStream.nullInputStream(), new DefaultHistory());
        ((LineReaderImpl) reader).setParser(new ScriptParser(this));
    }

    /** Sets one of sqlline's options, and returns whether its name and value were valid. */
    boolean setOption(String name, String value) {
        if (BuiltInProperty.valueOf(name, true) == null) {
            return error("Error: unknown option --" + name + "; -e '!set' lists the options");
        }
        // sqlline prints an error for a bad value, yet reports success.
        int errorsBefore = errorCount;
        return getOpts().set(name, value, false) && errorCount == errorsBefore;
    }

    /** Connects without a word, unless it fails. */
    boolean connect(String url) {
        getOpts().set(BuiltInProperty.SILENT, true);
        return run("!connect \"" + url.replace("\\", "\\\\").replace("\"", "\\\"") + "\"");
    }

    /** Reads and runs commands from the terminal until the user quits. */
    void converse() throws IOException {
        getOpts().set(BuiltInProperty.SILENT, false);
        begin(new String[0], null, true);
    }

    /** Runs one command, and returns whether it succeeded. */
    boolean run(String command) {
        DispatchCallback outcome = new DispatchCallback();
        runCommands(List.of(command), outcome);
        return !outcome.isFailure();
    }

    /** Takes any statement with a semicolon as whole. sqlline's parser drops one with unbalanced brackets unseen. */
    private static final class ScriptParser extends SqlLineParser {
        ScriptParser(SqlLine sqlLine) {
            super(sqlLine);
        }

        @Override
        public SqlLineArgumentList parseState(String line, int cursor, ParseContext context) {
            boolean whole = new SqlScanner().findSemicolon(line) >= 0;
            SqlParserState state = whole ? SqlParserState.OK : SqlParserState.SEMICOLON_REQUIRED;
            return new SqlLineArgumentList(state, () -> "", line, List.of(), 0, 0, cursor, null, 0, 0);
        }
    }
}
