package dev.tufa.sqllogictest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs one script. It goes on after a failure, so that one run shows them all. */
public final class ScriptRunner {
    private static final String MAIN = "main";
    private static final int LINES_SHOWN = 25;

    private final Script script;
    private final Connector connector;
    private final Map<String, Connection> connections = new HashMap<>();
    private final Dialect dialect;
    private final Path folder;
    private final Map<String, String> hashesByLabel = new HashMap<>();

    private Connection connection;

    /** Opens one more connection to the script's database. */
    public interface Connector {
        Connection connect() throws SQLException;
    }

    private ScriptRunner(Script script, Connection main, Connector connector, Dialect dialect, Path folder) {
        this.script = script;
        this.connection = main;
        this.connector = connector;
        this.connections.put(MAIN, main);
        this.dialect = dialect;
        this.folder = folder;
    }

    /**
     * Runs the script, and closes the connections that it has opened besides {@code main}. Its {@code file} records
     * write into {@code folder}, which its SQL calls <code>${dir}</code>.
     */
    public static Outcome run(Script script, Connection main, Connector connector, Dialect dialect, Path folder)
            throws IOException, SQLException {
        ScriptRunner runner = new ScriptRunner(script, main, connector, dialect, folder);
        List<Step> steps = script.steps(dialect.label(script));
        List<Failure> failures = new ArrayList<>();
        try {
            for (Step step : steps) {
                runner.failureOf(step).ifPresent(failures::add);
            }
        } finally {
            runner.connections.remove(MAIN);
            for (Connection other : runner.connections.values()) {
                other.close();
            }
        }
        return outcome(steps, failures);
    }

    /**
     * Runs a script that keeps nothing in its connection, and makes a new one after each statement that must succeed.
     * The connector's database must outlast its connections.
     */
    public static Outcome runReconnecting(Script script, Connector connector, Dialect dialect, Path folder)
            throws IOException, SQLException {
        ScriptRunner runner = new ScriptRunner(script, connector.connect(), connector, dialect, folder);
        List<Step> steps = script.steps(dialect.label(script));
        List<Failure> failures = new ArrayList<>();
        try {
            for (Step step : steps) {
                runner.failureOf(step).ifPresent(failures::add);
                if (step instanceof Step.Succeed) {
                    runner.connection.close();
                    runner.connection = connector.connect();
                }
            }
        } finally {
            runner.connection.close();
        }
        return outcome(steps, failures);
    }

    private static Outcome outcome(List<Step> steps, List<Failure> failures) {
        int queries = (int) steps.stream().filter(Step.Query.class::isInstance).count();
        return new Outcome(steps.size(), queries, failures);
    }

    private Optional<Failure> failureOf(Step step) throws IOException, SQLException {
        if (step instanceof Step.UseConnection use) {
            Connection known = connections.get(use.name());
            connection = known != null ? known : connector.connect();
            connections.put(use.name(), connection);
            return Optional.empty();
        }
        if (step instanceof Step.Succeed succeed) {
            return attempt(step, succeed.sql(), (statement, sql) -> succeed(succeed, statement, sql));
        }
        if (step instanceof Step.Fail fail) {
            return attempt(step, fail.sql(), (statement, sql) -> fail(fail, statement, sql));
        }
        if (step instanceof Step.Query query) {
            return attempt(step, query.sql(), (statement, sql) -> query(query, statement, sql));
        }
        Step.WriteFile file = (Step.WriteFile) step;
        Path path = folder.resolve(file.name());
        Files.createDirectories(path.getParent());
        Files.writeString(path, file.content());
        return Optional.empty();
    }

    private interface Check {
        /** Runs {@code sql} and says what is wrong with the outcome, if anything is. */
        Optional<String> fault(Statement statement, String sql) throws SQLException;
    }

    private Optional<Failure> attempt(Step step, String sql, Check check) {
        Optional<String> fault;
        try (Statement statement = connection.createStatement()) {
            fault = check.fault(
                    statement, sql.replace("${dir}", folder.toString().replace("'", "''")));
        } catch (SQLException e) {
            fault = Optional.of("failed with " + describe(e));
        }
        return fault.map(text -> new Failure(script.name(), step.line(), sql, text));
    }

    private static Optional<String> succeed(Step.Succeed step, Statement statement, String sql) throws SQLException {
        long count = execute(statement, sql);
        return step.count().orElse(count) == count
                ? Optional.empty()
                : Optional.of("changed " + count + " rows, not " + step.count().orElseThrow());
    }

    private Optional<String> fail(Step.Fail step, Statement statement, String sql) {
        String expected = ("error " + step.sqlState() + " " + step.message()).strip();
        try {
            execute(statement, sql);
            return Optional.of("expected " + expected + " but it succeeded");
        } catch (SQLException e) {
            return dialect.accepts(step, e)
                    ? Optional.empty()
                    : Optional.of("expected " + expected + " but got " + describe(e));
        }
    }

    /** Returns the update count. Reads a result to its end, because one that streams may fail at any row. */
    private static long execute(Statement statement, String sql) throws SQLException {
        if (!statement.execute(sql)) {
            return statement.getUpdateCount();
        }
        try (ResultSet result = statement.getResultSet()) {
            boolean more = true;
            while (more) {
                more = result.next();
            }
        }
        return -1;
    }

    private Optional<String> query(Step.Query step, Statement statement, String sql) throws SQLException {
        Result result;
        try (ResultSet rows = statement.executeQuery(sql)) {
            int width = rows.getMetaData().getColumnCount();
            if (width != step.types().length()) {
                return Optional.of("expected " + step.types().length() + " columns but got " + width);
            }
            result = new Result(read(rows, step.types()), step.mode());
        }
        if (!step.label().isEmpty()) {
            String hash = result.hash();
            if (!hashesByLabel.computeIfAbsent(step.label(), label -> hash).equals(hash)) {
                return Optional.of("differs from the first query labelled " + step.label());
            }
        }
        boolean labelOnly = !step.label().isEmpty() && step.expected().isEmpty();
        return labelOnly || result.matches(step.expected())
                ? Optional.empty()
                : Optional.of("expected " + shown(step.expected()) + "\n  but got "
                        + shown(result.shownLike(step.expected())));
    }

    private List<List<String>> read(ResultSet result, String types) throws SQLException {
        CellFormat format = script.isCorpus() ? CellFormat.CORPUS : CellFormat.EXACT;
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int column = 1; column <= types.length(); column++) {
                row.add(format.format(result, column, types.charAt(column - 1)));
            }
            rows.add(row);
        }
        return rows;
    }

    private static String shown(List<String> lines) {
        String rest = lines.size() > LINES_SHOWN ? " | ... (" + lines.size() + " lines)" : "";
        return "[" + String.join(" | ", lines.subList(0, Math.min(lines.size(), LINES_SHOWN))) + rest + "]";
    }

    private static String describe(SQLException error) {
        return error.getSQLState() + " " + error.getMessage();
    }
}
