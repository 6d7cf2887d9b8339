package dev.tufa.jdbc;

import dev.tufa.jdbc.api.ScalarFunction;
import dev.tufa.jdbc.api.TufaConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** The application of the Java API that {@link JarIT} runs with nothing but tufa.jar. An argument makes it use Arrow. */
final class JarApiUser {
    private record Word(String text, long length) {}

    private JarApiUser() {}

    public static void main(String[] args) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:");
                Statement statement = connection.createStatement()) {
            TufaConnection tufa = connection.unwrap(TufaConnection.class);
            statement.execute("CREATE TABLE kept (text VARCHAR, length BIGINT)");
            tufa.append("kept", Word.class, List.of(new Word("a", 1)));
            tufa.register("given", Word.class, List.of(new Word("bc", 2)));
            tufa.defineFunction("twice", ScalarFunction.ofLongs(n -> 2 * n));
            tufa.defineAggregate("total", Long.class, Long::sum);
            tufa.defineTableFunction(
                    "word", String.class, Word.class, text -> Stream.of(new Word(text, text.length())));
            String sql = "SELECT max(text) AS text, total(twice(length)) AS length"
                    + " FROM (SELECT * FROM kept UNION ALL SELECT * FROM given UNION ALL SELECT * FROM word('def')) AS t";
            if (args.length > 0) {
                tufa.registerArrow("arrow", tufa.queryArrow(sql));
                sql = "SELECT * FROM arrow";
            }
            System.out.println(tufa.queryRecords(Word.class, sql));
        }
    }
}
