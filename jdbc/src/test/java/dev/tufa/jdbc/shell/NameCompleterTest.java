package dev.tufa.jdbc.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.jdbc.internal.connection.Sessions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NameCompleterTest {
    @Test
    void offersWhatFitsThePlace() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:");
                Statement statement = connection.createStatement()) {
            NameCompleter names = new NameCompleter(Sessions.of(connection));
            statement.execute("""
                    CREATE TABLE sales (amount INTEGER, "unit price" DOUBLE, "order" INTEGER);
                    CREATE SCHEMA old; CREATE TABLE old.shops (city VARCHAR);
                    CREATE VIEW big AS SELECT amount AS total FROM sales""");
            assertThat(at(names, "SELECT * FROM ^"))
                    .contains("sales", "big", "old")
                    .doesNotContain("amount", "WHERE");
            assertThat(at(names, "SELECT * FROM old.^")).containsExactly("shops");
            assertThat(at(names, "SELECT ^ FROM big"))
                    .contains("total", "DISTINCT")
                    .doesNotContain("city");
            assertThat(at(names, "SELECT shops.^ FROM sales, old.shops")).containsExactly("city");
            assertThat(at(names, "SELECT s.^ FROM SALES s")).containsExactly("\"order\"", "\"unit price\"", "amount");
            assertThat(at(names, "SELECT ^")).contains("amount", "city");
        }
    }

    private static Set<String> at(NameCompleter names, String sql) {
        return names.candidates(sql.replace("^", ""), sql.indexOf('^'));
    }
}
