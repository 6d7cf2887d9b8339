package dev.tufa.planner.parse;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.error.Secrets;
import dev.tufa.planner.function.Operators;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * A statement, and what the parser counted in it.
 *
 * @param depth how deeply its syntax trees nest, which decides how much stack their planning needs
 * @param probe what must be answered before the statement can be planned, if anything
 */
public record ParsedStatement(
        Statement statement,
        int parameterCount,
        int depth,
        @Nullable Probe probe) {
    private static final int MAX_TYPE_DEPTH = 64;

    /** Parses one statement, refusing it as too complex if it nests more than {@code maxDepth} deep. */
    public static ParsedStatement parse(String sql, int maxDepth) {
        return parse(sql, maxDepth, UserFunctions.NONE);
    }

    /** Parses a statement that may also call a connection's own functions. */
    public static ParsedStatement parse(String sql, int maxDepth, UserFunctions defined) {
        return parse(sql, maxDepth, defined, List.of());
    }

    private static ParsedStatement parse(String sql, int maxDepth, UserFunctions defined, List<List<String>> answers) {
        try {
            return read(sql, maxDepth, defined, answers);
        } catch (TufaException e) {
            throw Secrets.conceal(e, sql);
        }
    }

    private static ParsedStatement read(String sql, int maxDepth, UserFunctions defined, List<List<String>> answers) {
        SimpleCharStream characters = characters(sql);
        Grammar grammar = grammar(characters, maxDepth);
        grammar.define(defined);
        grammar.probes.answer(answers);
        try {
            Statement statement = grammar.WholeStatement();
            int depth = depth(statement.queries());
            if (depth > maxDepth) {
                throw GrammarActions.tooDeep(maxDepth);
            }
            Probe probe = grammar.probes.open(
                    statement,
                    answer -> parse(
                            sql,
                            maxDepth,
                            defined,
                            ImmutableList.<List<String>>builder()
                                    .addAll(answers)
                                    .add(answer)
                                    .build()));
            return new ParsedStatement(statement, grammar.parameterCount(), depth, probe);

        } catch (ParseException e) {
            throw GrammarActions.syntaxError(grammar.token.next != null ? grammar.token.next : grammar.token);
        } catch (TokenMgrError e) {
            String problem = characters.GetImage().startsWith("/*")
                    ? "a comment is not closed"
                    : "syntax error at \"" + characters.GetImage().strip() + "\"";
            SqlParserPos place = new SqlParserPos(characters.getBeginLine(), characters.getBeginColumn());
            throw Errors.at(place, SqlState.SYNTAX_ERROR, problem);
        } catch (CalciteContextException e) {
            throw syntaxError(e);
        }
    }

    /** Parses the name of a type that stands alone, as in the option of a file. */
    public static Type parseType(String name) {
        try {
            Type type = grammar(characters(name), MAX_TYPE_DEPTH).WholeType().type();
            if (type.isRounded()) {
                throw TufaException.unsupported("reading a file's column as " + type.sqlName());
            }
            return type;
        } catch (ParseException | TokenMgrError e) {
            throw new TufaException(SqlState.UNDEFINED_OBJECT, "'" + name + "' is not the name of a type", e);
        }
    }

    /** Parses the name of a table that stands alone. */
    public static SqlIdentifier parseName(String name) {
        try {
            Grammar grammar = grammar(characters(name), MAX_TYPE_DEPTH);
            SqlIdentifier parsed = grammar.CompoundIdentifier();
            if (grammar.at(1, GrammarConstants.EOF) && !parsed.isStar()) {
                return parsed;
            }
            throw new ParseException();
        } catch (ParseException | TokenMgrError e) {
            throw new TufaException(
                    SqlState.SYNTAX_ERROR, name + " is not a name as SQL writes it; put it in double quotes", e);
        }
    }

    /** Whether a word before a parenthesis has a meaning already, so that it could not call a new function. */
    public static boolean isBuiltInCall(String word) {
        return Operators.function(word) != null || !isUnknown("SELECT ", word) || !isUnknown("SELECT * FROM ", word);
    }

    /** The grammar alone knows which words have syntax of their own, so it is asked. */
    private static boolean isUnknown(String lead, String word) {
        try {
            parse(lead + word + "(1)", MAX_TYPE_DEPTH);
            return false;
        } catch (TufaException e) {
            return String.valueOf(e.getMessage()).contains("function " + word + " ");
        }
    }

    private static Grammar grammar(SimpleCharStream characters, int maxDepth) {
        Grammar grammar = new Grammar(tokens(characters));
        grammar.setQuotedCasing(Casing.UNCHANGED);
        grammar.setUnquotedCasing(Casing.UNCHANGED);
        grammar.setIdentifierMaxLength(Integer.MAX_VALUE);
        grammar.setConformance(Dialect.INSTANCE);
        grammar.limitDepth(maxDepth);
        return grammar;
    }

    static SimpleCharStream characters(String sql) {
        SimpleCharStream characters = new SimpleCharStream(new TextReader(sql), 1, 1, sql.length() + 1);
        characters.setTabSize(1);
        return characters;
    }

    static GrammarTokenManager tokens(SimpleCharStream characters) {
        return new GrammarTokenManager(characters, GrammarConstants.DQID);
    }

    private static TufaException syntaxError(CalciteContextException e) {
        String problem = Objects.requireNonNullElse(e.getCause(), e).getMessage();
        return Errors.at(
                new SqlParserPos(e.getPosLine(), e.getPosColumn()), SqlState.SYNTAX_ERROR, "syntax error: " + problem);
    }

    /** Goes level by level: a chain such as {@code a + b + ...} is deep although the parser read it in a loop. */
    private static int depth(List<SqlNode> roots) {
        int depth = 0;
        for (List<SqlNode> level = roots; !level.isEmpty(); depth++) {
            List<SqlNode> next = new ArrayList<>();
            for (SqlNode node : level) {
                if (node instanceof SqlCall call) {
                    next.addAll(call.getOperandList());
                } else if (node instanceof SqlNodeList list) {
                    next.addAll(list);
                }
            }
            level = next;
        }
        return depth;
    }
}
