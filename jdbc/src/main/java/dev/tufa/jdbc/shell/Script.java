package dev.tufa.jdbc.shell;

import java.io.IOException;
import java.io.LineNumberReader;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Splits a stream into SQL statements and sqlline's one-line {@code !commands}, reading no further than it must. */
final class Script {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final LineNumberReader reader;
    private String unread = "";

    /** A statement without its semicolon, or a command, and the line on which it starts. */
    record Command(String text, int line) {
        boolean isSql() {
            return !text.startsWith("!");
        }
    }

    Script(Reader reader) {
        this.reader = new LineNumberReader(reader);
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
                firstLine = reader.getLineNumber();
                if (unread.stripLeading().startsWith("!")) {
                    return new Command(take(unread.length()).strip(), firstLine);
                }
            }
            int semicolon = scanner.findSemicolon(unread, 0);
            text.append(take(semicolon < 0 ? unread.length() : semicolon + 1));
            if (semicolon >= 0 && scanner.sawCode()) {
                return new Command(text.substring(0, text.length() - 1).strip(), firstLine);
            }
        }
        if (scanner.isOpen()) {
            throw new IOException("the statement on line " + firstLine + " has a quote or comment that never closes");
        }
        return scanner.sawCode() ? new Command(text.toString().strip(), firstLine) : null;
    }

    private boolean fill() throws IOException {
        if (unread.isEmpty()) {
            String line = reader.readLine();
            if (line == null) {
                return false;
            }
            boolean marked = reader.getLineNumber() == 1 && line.indexOf(BYTE_ORDER_MARK) == 0;
            unread = line.substring(marked ? 1 : 0) + "\n";
        }
        return true;
    }

    private String take(int length) {
        String taken = unread.substring(0, length);
        unread = unread.substring(length);
        return taken;
    }
}
