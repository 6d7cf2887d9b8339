package dev.tufa.jdbc.shell;

import com.google.common.base.CharMatcher;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import sqlline.SqlLine;
import sqlline.SqlLineParser;

/**
 * Tells the line editor and sqlline where a statement ends, by Tufa's quoting rules. sqlline's own parser knows neither
 * dollar quotes nor nested comments, and drops a statement with unbalanced brackets unseen.
 */
final class StatementParser extends SqlLineParser {
    StatementParser(SqlLine sqlLine) {
        super(sqlLine);
        // A backslash is an ordinary character in SQL: '\' is a whole string.
        setEscapeChars(new char[0]);
    }

    static boolean isCommand(String line) {
        return line.stripLeading().startsWith("!");
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (isCommand(line)) {
            return super.parse(line, cursor, context);
        } else if (context != ParseContext.COMPLETE && !SqlScanner.isComplete(line)) {
            throw new EOFError(-1, -1, "the statement goes on");
        }
        int start = cursor;
        while (start > 0 && SqlScanner.isNamePart(line.charAt(start - 1))) {
            start--;
        }
        if (CharMatcher.is('"').countIn(line.substring(0, cursor)) % 2 == 1) {
            start = line.lastIndexOf('"', cursor - 1);
        }
        return new Word(line, cursor, line.substring(start, cursor));
    }

    @Override
    public SqlLineArgumentList parseState(String line, int cursor, ParseContext context) {
        if (isCommand(line)) {
            return super.parseState(line, cursor, context);
        }
        boolean whole = new SqlScanner().findSemicolon(line, 0) >= 0;
        SqlParserState state = whole ? SqlParserState.OK : SqlParserState.SEMICOLON_REQUIRED;
        return new SqlLineArgumentList(state, () -> "", line, List.of(), 0, 0, cursor, null, 0, 0);
    }

    /** The part of a name that stands before the cursor. */
    private record Word(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
