package dev.tufa.planner.parse;

import com.google.common.collect.Lists;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Operators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/** Hands the parser the answers to its probes in turn, and keeps the first probe that has none yet. */
final class Probes {
    /** The WITH queries that are in scope, outermost first. */
    private final List<SqlWithItem> visible = new ArrayList<>();

    private Iterator<List<String>> answers = Collections.emptyIterator();
    private @Nullable SqlNode open;
    private boolean asksForColumns;

    void answer(List<List<String>> known) {
        answers = known.iterator();
    }

    boolean allAnswered() {
        return open == null;
    }

    /** Returns the first probe of a statement that has no answer yet, if any. */
    @Nullable
    Probe open(Statement statement, Function<List<String>, ParsedStatement> resume) {
        if (open == null) {
            return null;
        }
        String unlisted = "a PIVOT or UNPIVOT that does not list its columns";
        if (statement instanceof Statement.CreateView) {
            throw Errors.unsupported(open.getParserPosition(), "in a view, " + unlisted);
        }
        open.accept(new SqlBasicVisitor<@Nullable Void>() {
            @Override
            public @Nullable Void visit(SqlDynamicParam parameter) {
                throw Errors.unsupported(parameter.getParserPosition(), "a parameter in the table of " + unlisted);
            }
        });
        return new Probe(open, asksForColumns, resume);
    }

    void see(SqlWithItem query) {
        visible.add(query);
    }

    /** Returns a mark for {@link #leave}, which forgets the WITH queries seen since. */
    int enter() {
        return visible.size();
    }

    void leave(int mark) {
        visible.subList(mark, visible.size()).clear();
    }

    /** Returns the values of an expression over a table as text, in order and without NULL. */
    List<String> values(SqlNode key, SqlNode table) {
        SqlParserPos place = key.getParserPosition();
        SqlSelect distinct = TableForms.select(List.of(Nodes.alias(key, "value")), table, null);
        distinct.setGroupBy(SqlNodeList.of(SqlLiteral.createExactNumeric("1", place)));
        SqlSelect texts = TableForms.select(
                List.of(Nodes.alias(Nodes.cast(new SqlIdentifier("value", place), Type.VARCHAR), "text")),
                distinct,
                Operators.IS_NOT_NULL.createCall(place, new SqlIdentifier("value", place)));
        texts.setOrderBy(SqlNodeList.of(new SqlIdentifier("text", place)));
        texts.setFetch(
                Nodes.cast(SqlLiteral.createExactNumeric(Integer.toString(Probe.MAX_VALUES + 1), place), Type.BIGINT));
        return ask(texts, false);
    }

    /** Returns the names of the columns that a star stands for. */
    List<String> columns(SqlNode star, SqlNode table) {
        return ask(TableForms.select(List.of(star), table, null), true);
    }

    /** Without an answer the tree that is being built is never planned, so the probe may share its nodes. */
    private List<String> ask(SqlNode query, boolean columns) {
        if (answers.hasNext()) {
            return answers.next();
        } else if (open == null) {
            SqlNode inScope = query;
            for (SqlWithItem item : Lists.reverse(visible)) {
                inScope = new SqlWith(item.getParserPosition(), SqlNodeList.of(item), inScope);
            }
            open = inScope;
            asksForColumns = columns;
        }
        return List.of("?");
    }
}
