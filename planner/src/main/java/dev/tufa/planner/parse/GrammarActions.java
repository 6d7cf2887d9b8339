package dev.tufa.planner.parse;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.UserCalls;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The generated parser's state, and its work on tokens. */
abstract class GrammarActions extends SqlAbstractParserImpl {
    /** How tightly the infix and postfix operators bind, loosest first, as in PostgreSQL. */
    enum Precedence {
        NONE,
        OR,
        AND,
        NOT,
        IS,
        COMPARISON,
        PATTERN,
        OTHER,
        SUM,
        PRODUCT,
        POWER,
        SIGN,
        CAST
    }

    private static final Set<String> UNSUPPORTED_STATEMENTS = Set.of(
            "ANALYZE",
            "CALL",
            "COMMENT",
            "DEALLOCATE",
            "DECLARE",
            "EXECUTE",
            "GRANT",
            "LOCK",
            "PRAGMA",
            "PREPARE",
            "REINDEX",
            "REVOKE",
            "USE",
            "VACUUM");

    final Probes probes = new Probes();

    /** The token after the parenthesis of the last EXISTS. */
    @Nullable
    Token ignoredList;

    private UserFunctions defined = UserFunctions.NONE;
    private int maxDepth;
    private int depth;

    /** Returns the last token read for 0, the next for 1, and so on. */
    public abstract Token getToken(int index);

    static TufaException tooDeep(int maxDepth) {
        return new TufaException(
                SqlState.STATEMENT_TOO_COMPLEX,
                "the statement nests more than " + maxDepth + " levels deep; split it into several");
    }

    static TufaException syntaxError(Token token) {
        String problem = switch (token.kind) {
            case GrammarConstants.EOF -> "syntax error at the end of the statement";
            case GrammarConstants.QUOTE -> "a string is not closed";
            case GrammarConstants.DOUBLE_QUOTE -> "a quoted name is empty or not closed";
            default -> "syntax error at \"" + token.image + "\"";
        };
        SqlParserPos place = new SqlParserPos(Math.max(1, token.beginLine), Math.max(1, token.beginColumn));
        return Errors.at(place, SqlState.SYNTAX_ERROR, problem);
    }

    static SqlParserPos place(Token token) {
        return new SqlParserPos(token.beginLine, token.beginColumn, token.endLine, token.endColumn);
    }

    static String upper(Token token) {
        return token.image.toUpperCase(Locale.ROOT);
    }

    final void limitDepth(int limit) {
        maxDepth = limit;
    }

    final void define(UserFunctions functions) {
        defined = functions;
    }

    final UserFunctions defined() {
        return defined;
    }

    /** Looks a function up, among the connection's own and then the built-in ones. */
    final SqlOperator function(String name, SqlParserPos place) {
        SqlOperator own = UserCalls.named(name, defined, place);
        return own != null ? own : Nodes.function(name, place);
    }

    final int parameterCount() {
        return nDynamicParams;
    }

    final void enter() {
        Checkpoint.check();
        if (++depth > maxDepth) {
            throw tooDeep(maxDepth);
        }
    }

    final void leave() {
        depth--;
    }

    /** Refuses the feature that the last token belongs to. Declared void, so that the grammar may go on after it. */
    @SuppressWarnings("DoNotCallSuggester")
    final void refuse(String feature) {
        throw Errors.unsupported(place(getToken(0)), feature);
    }

    /** Rejects the last token, which began no statement that we run. */
    final void rejectStatement() {
        if (UNSUPPORTED_STATEMENTS.contains(upper(getToken(0)))) {
            refuse(upper(getToken(0)));
        }
        throw syntaxError(getToken(0));
    }

    /** Whether a token ahead is this word, unquoted. Most words need be no keyword, and so stay free as names. */
    final boolean at(int index, String word) {
        return getToken(index).image.equalsIgnoreCase(word);
    }

    /** Whether a path comes next, or a function that reads files. */
    final boolean atFiles() {
        return at(1, GrammarConstants.QUOTED_STRING)
                || at(1, GrammarConstants.PREFIXED_STRING_LITERAL)
                || at(1, GrammarConstants.C_STYLE_ESCAPED_STRING_LITERAL)
                || (at(2, GrammarConstants.LPAREN) && FileCall.isFunction(getToken(1).image));
    }

    final boolean at(int index, int kind) {
        return getToken(index).kind == kind;
    }

    /** Whether a literal begins with a type of several tokens, such as TIMESTAMP(3) or TIME WITHOUT TIME ZONE. */
    final boolean atLongTimeType() {
        boolean interval = at(1, GrammarConstants.INTERVAL);
        if (!interval && !at(1, "timestamp") && !at(1, "timestamptz") && !at(1, "time")) {
            return false;
        }
        int next = at(2, GrammarConstants.LPAREN) && at(4, GrammarConstants.RPAREN) ? 5 : 2;
        return (next > 2 && at(next, GrammarConstants.QUOTED_STRING))
                || (!interval && !at(next, "at") && at(next + 1, "time") && at(next + 2, "zone"));
    }

    /** Whether one of DuckDB's kinds of join comes next. Its first word is no keyword, but no alias either. */
    final boolean atNamedJoin() {
        return at(2, GrammarConstants.JOIN) && (at(1, "semi") || at(1, "anti") || at(1, "positional"));
    }

    /** Whether a token ahead is one that can follow the last item of a list. */
    final boolean endsList(int index) {
        return switch (getToken(index).kind) {
            case GrammarConstants.FROM,
                    GrammarConstants.WHERE,
                    GrammarConstants.GROUP,
                    GrammarConstants.HAVING,
                    GrammarConstants.QUALIFY,
                    GrammarConstants.ORDER,
                    GrammarConstants.LIMIT,
                    GrammarConstants.UNION,
                    GrammarConstants.RPAREN,
                    GrammarConstants.SEMICOLON,
                    GrammarConstants.EOF -> true;
            default -> false;
        };
    }

    /** Whether the percent sign that comes next has no operand after it. */
    private boolean endsPercentage() {
        return at(2, GrammarConstants.RPAREN) || at(2, GrammarConstants.EOF) || at(2, GrammarConstants.SEMICOLON);
    }

    /** Returns the text from a token to the last one read, with one space for each gap. */
    final String textFrom(Token first) {
        StringBuilder text = new StringBuilder(first.image);
        for (Token token = first; !token.equals(getToken(0)); token = token.next) {
            boolean adjacent = token.next.beginLine == token.endLine && token.next.beginColumn == token.endColumn + 1;
            text.append(adjacent ? "" : " ").append(token.next.image);
        }
        return text.toString();
    }

    /** Returns the precedence of the operator that comes next, or NONE if the expression ends here. */
    final Precedence nextPrecedence() {
        return switch (getToken(1).kind) {
            case GrammarConstants.OR -> Precedence.OR;
            case GrammarConstants.AND -> Precedence.AND;
            case GrammarConstants.IS, GrammarConstants.ISNULL, GrammarConstants.NOTNULL -> Precedence.IS;
            case GrammarConstants.EQ,
                    GrammarConstants.DOUBLE_EQ,
                    GrammarConstants.NE,
                    GrammarConstants.NE2,
                    GrammarConstants.LT,
                    GrammarConstants.LE,
                    GrammarConstants.GT,
                    GrammarConstants.GE -> Precedence.COMPARISON;
            case GrammarConstants.NOT,
                    GrammarConstants.BETWEEN,
                    GrammarConstants.IN,
                    GrammarConstants.LIKE,
                    GrammarConstants.ILIKE,
                    GrammarConstants.SIMILAR -> Precedence.PATTERN;
            case GrammarConstants.CONCAT,
                    GrammarConstants.OTHER_OPERATOR,
                    GrammarConstants.AMPERSAND,
                    GrammarConstants.VERTICAL_BAR,
                    GrammarConstants.LEFTSHIFT,
                    GrammarConstants.LAMBDA -> Precedence.OTHER;
            case GrammarConstants.PLUS, GrammarConstants.MINUS -> Precedence.SUM;
            case GrammarConstants.STAR, GrammarConstants.SLASH, GrammarConstants.DOUBLE_SLASH -> Precedence.PRODUCT;
            case GrammarConstants.PERCENT_REMAINDER -> endsPercentage() ? Precedence.NONE : Precedence.PRODUCT;
            case GrammarConstants.CARET, GrammarConstants.DOUBLE_STAR -> Precedence.POWER;
            case GrammarConstants.DOUBLE_COLON,
                    GrammarConstants.COLLATE,
                    GrammarConstants.LBRACKET,
                    GrammarConstants.DOT -> Precedence.CAST;
            default -> at(1, "at") && at(2, "time") ? Precedence.SIGN : Precedence.NONE;
        };
    }
}
