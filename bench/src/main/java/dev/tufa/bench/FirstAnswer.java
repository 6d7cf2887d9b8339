package dev.tufa.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The application that {@link StartUpRace} starts: it connects to a URL, and prints one query's first value. */
final class FirstAnswer {
    private FirstAnswer() {}

    public static void main(String[] args) throws SQLException {
        try (Connection connection = DriverManager.getConnection(args[0]);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(args[1])) {
            rows.next();
            System.out.println(rows.getString(1));
        }
    }
}
