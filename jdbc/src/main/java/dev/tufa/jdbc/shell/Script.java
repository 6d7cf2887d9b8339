package dev.tufa.jdbc.shell;

import com.google.common.base.CharMatcher;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Splits a stream into SQL statements and sqlline's one-line {@code !commands}, reading no further than it must. */
final class Script {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final BufferedReader reader;
    private String line = "";
    private int lineNumber;
    private int offset;

    /** A statement without its semicolon, or a command, and the line on which it starts. */
    record Command(String text, int line) {
        boolean isSql() {
            return !text.startsWith("!");
        }
    }

    Script(Reader reader) {
        this.reader = new BufferedReader(reader);
    }

    /** Returns the next command, or null at the end. The last statement needs no semicolon. */
    @Nullable
    Command next() throws IOException {
        SqlScanner scanner = new SqlScanner();
        StringBuilder text = new StringBuilder();
        int firstLine = 0;
        while (fill()) {
            if (!scanner.sawCode() && !scanner.isOpen()) {
                text.setLength(0);
                firstLine = lineNumber;
                if (line.startsWith("!", CharMatcher.whitespace().negate().indexIn(line, offset))) {
                    return new Command(takeUpTo(line.length()).strip(), firstLine);
                }
            }
            int semicolon = scanner.findSemicolon(line, offset);
            text.append(takeUpTo(semicolon < 0 ? line.length() : semicolon + 1));
            if (semicolon >= 0 && scanner.sawCode()) {
                return new Command(text.substring(0, text.length() - 1).strip(), firstLine);
            }
        }
        if (scanner.isOpen()) {
            throw new IOException("the statement on line " + firstLine + " has a quote or comment that never closes");
        }
        return scanner.sawCode() ? new Command(text.toString().strip(), firstLine) : null;
    }

    /** Reads the next line if this one is used up. {@code readLine} would lose a carriage return inside a string. */
    private boolean fill() throws IOException {
        if (offset == line.length()) {
            StringBuilder text = new StringBuilder();
            int next;
            while ((next = reader.read()) >= 0 && next != '\n') {
                text.append((char) next);
            }
            if (next < 0 && text.isEmpty()) {
                return false;
            }
            line = text.append('\n').toString();
            lineNumber++;
            offset = lineNumber == 1 && line.charAt(0) == BYTE_ORDER_MARK ? 1 : 0;
        }
        return true;
    }

    private String takeUpTo(int end) {
        String taken = line.substring(offset, end);
        offset = end;
        return taken;
    }
}
