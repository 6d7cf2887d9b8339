import dev.tufa.jdbc.api.TufaConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Tufa inside an application, first through plain JDBC and then through its Java API. Run it from the project's root:
 *
 * <pre>java -cp jdbc/target/tufa.jar examples/SalesReport.java</pre>
 */
public class SalesReport {
    record Target(String region, int units) {}

    record Standing(String region, long sold, boolean met) {}

    public static void main(String[] args) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:")) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("CREATE TABLE sales AS SELECT * FROM 'examples/sales.csv'");
            }
            printUnits(connection, "east");
            printStandings(connection.unwrap(TufaConnection.class));
        }
    }

    private static void printUnits(Connection connection, String region) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT sum(quantity) FROM sales WHERE region = ?")) {
            query.setString(1, region);
            try (ResultSet rows = query.executeQuery()) {
                rows.next();
                System.out.println("Units sold in the " + region + ": " + rows.getLong(1));
            }
        }
    }

    /** Joins a list of records to a table, and reads the result as records. */
    private static void printStandings(TufaConnection tufa) throws SQLException {
        tufa.register("targets", Target.class, List.of(new Target("north", 75), new Target("south", 75)));
        List<Standing> standings = tufa.queryRecords(Standing.class, """
                SELECT region, sum(quantity) AS sold, sum(quantity) >= units AS met
                FROM sales JOIN targets USING (region)
                GROUP BY region, units
                ORDER BY region""");
        standings.forEach(System.out::println);
    }
}
