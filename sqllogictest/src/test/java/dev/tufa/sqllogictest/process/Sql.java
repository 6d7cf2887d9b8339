package dev.tufa.sqllogictest.process;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** The JDBC calls that the tests of processes repeat. */
final class Sql {
    static final String READ_ONLY = ";read_only=true";

    private Sql() {}

    /** Connects to a folder, with settings as they follow it in a URL. */
    static Connection open(Object folder, String settings) throws SQLException {
        return DriverManager.getConnection("jdbc:tufa:" + folder + settings);
    }

    /** Runs statements, and returns the first one's rows, each with its cells joined by spaces. */
    static List<String> run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return run(statement, sql);
        }
    }

    static List<String> run(Statement statement, String sql) throws SQLException {
        List<String> lines = new ArrayList<>();
        if (statement.execute(sql)) {
            try (ResultSet rows = statement.getResultSet()) {
                int columns = rows.getMetaData().getColumnCount();
                while (rows.next()) {
                    StringJoiner line = new StringJoiner(" ");
                    for (int column = 1; column <= columns; column++) {
                        line.add(rows.getString(column));
                    }
                    lines.add(line.toString());
                }
            }
        }
        return lines;
    }

    static long number(Connection connection, String sql) throws SQLException {
        return Long.parseLong(run(connection, sql).get(0));
    }

    /** Returns the bytes in a database's files, of which some may be deleted meanwhile. */
    static long bytesIn(Path folder) {
        return Arrays.stream(requireNonNull(folder.toFile().listFiles()))
                .mapToLong(File::length)
                .sum();
    }
}
