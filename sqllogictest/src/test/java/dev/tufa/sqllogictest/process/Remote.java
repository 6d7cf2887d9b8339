package dev.tufa.sqllogictest.process;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.disk.Child;
import java.io.BufferedReader;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A process with one connection. It takes {@code open LOCATION}, {@code close} or SQL on each line, and answers with the
 * rows, or with an SQLSTATE and a message.
 */
final class Remote {
    static final String DONE = "[]";

    private static @Nullable Connection connection;

    private Remote() {}

    public static void main(String[] arguments) throws IOException {
        BufferedReader requests = Child.requests();
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            try {
                System.out.println(serve(line));
            } catch (SQLException e) {
                System.out.println(
                        e.getSQLState() + " " + String.valueOf(e.getMessage()).replace('\n', ' '));
            }
        }
    }

    private static List<String> serve(String request) throws SQLException {
        if (request.startsWith("open ")) {
            connection = Sql.open(request.substring("open ".length()), "");
        } else if (request.equals("close")) {
            requireNonNull(connection).close();
        } else {
            return Sql.run(requireNonNull(connection), request);
        }
        return List.of();
    }
}
