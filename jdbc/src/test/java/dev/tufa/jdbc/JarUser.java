package dev.tufa.jdbc;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;

/** The application that {@link JarIT} runs with nothing but tufa.jar. It prints the first column of each result. */
final class JarUser {
    private JarUser() {}

    public static void main(String[] args) throws SQLException {
        try (Connection connection = DriverManager.getConnection(args[0]);
                Statement statement = connection.createStatement()) {
            for (String sql : Arrays.copyOfRange(args, 1, args.length)) {
                try {
                    ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
                    while (rows != null && rows.next()) {
                        System.out.println(rows.getString(1));
                    }
                } catch (SQLException e) {
                    System.out.println(e.getSQLState());
                }
            }
        }
    }
}
