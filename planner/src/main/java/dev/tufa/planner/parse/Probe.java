package dev.tufa.planner.parse;

import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;

/**
 * A query whose answer decides the columns of a PIVOT or UNPIVOT. The statement is parsed again once it is known.
 *
 * @param columns whether the answer is the names of the query's columns, and not the text in its rows
 * @param resume parses the statement again, given the answer
 */
public record Probe(SqlNode query, boolean columns, Function<List<String>, ParsedStatement> resume) {
    /** The most columns that a pivot may make. */
    public static final int MAX_VALUES = 10_000;
}
