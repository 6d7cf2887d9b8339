package dev.tufa.planner.parse;

import java.io.IOException;
import java.io.StringReader;

/** Feeds the lexer, which learns of the text's end by an exception. Its own would record the stack each time. */
final class TextReader extends StringReader {
    private static final class End extends IOException {
        private static final long serialVersionUID = 1;

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    TextReader(String text) {
        super(text);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        if (count < 0) {
            throw new End();
        }
        return count;
    }
}
