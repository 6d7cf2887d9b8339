package dev.tufa.planner.parse;

import dev.tufa.exec.pipeline.Checkpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Divides a string into its statements. */
public final class Script {
    private Script() {}

    /** Returns the statements between the semicolons, without empty ones. A string of only one comes back whole. */
    public static List<String> split(String sql) {
        int semicolon = sql.indexOf(';');
        if (semicolon < 0 || sql.substring(semicolon + 1).isBlank()) {
            return List.of(sql);
        }
        List<String> statements = new ArrayList<>();
        GrammarTokenManager tokens = ParsedStatement.tokens(ParsedStatement.characters(sql));
        int[] lineStarts = lineStarts(sql);
        int start = -1;
        try {
            for (Token token = tokens.getNextToken();
                    token.kind != GrammarConstants.EOF;
                    token = tokens.getNextToken()) {
                Checkpoint.check();
                int offset = lineStarts[token.beginLine - 1] + token.beginColumn - 1;
                if (token.kind != GrammarConstants.SEMICOLON) {
                    start = start < 0 ? offset : start;
                } else if (start >= 0) {
                    statements.add(sql.substring(start, offset));
                    start = -1;
                }
            }
        } catch (TokenMgrError e) {
            return List.of(sql); // The parser says what is wrong, and nothing runs.
        }
        if (start >= 0) {
            statements.add(sql.substring(start));
        }
        return statements.size() > 1 ? statements : List.of(sql);
    }

    /** Breaks lines as the lexer does. */
    private static int[] lineStarts(String sql) {
        return IntStream.rangeClosed(0, sql.length())
                .filter(at -> at == 0
                        || sql.charAt(at - 1) == '\n'
                        || (sql.charAt(at - 1) == '\r' && !sql.startsWith("\n", at)))
                .toArray();
    }
}
