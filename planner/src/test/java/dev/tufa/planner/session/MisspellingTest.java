package dev.tufa.planner.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.error.SqlState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MisspellingTest {
    private final TestSession sql = new TestSession();

    @BeforeEach
    void createTables() {
        sql.run("CREATE TABLE sales (region VARCHAR, amount INTEGER)");
        sql.run("CREATE TABLE shops (name VARCHAR, legion INTEGER)");
    }

    @AfterEach
    void close() {
        sql.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT AMUONT FROM sales                             | UNDEFINED_COLUMN   | amount
            SELECT s.egion FROM sales s, shops                   | UNDEFINED_COLUMN   | region
            SELECT 1 FROM sales JOIN shops ON region = nme       | UNDEFINED_COLUMN   | name
            SELECT * EXCLUDE (amont) FROM sales                  | UNDEFINED_COLUMN   | amount
            SELECT sale.region FROM sales                        | UNDEFINED_TABLE    | sales
            SELECT * FROM slaes                                  | UNDEFINED_TABLE    | sales
            WITH recent AS (SELECT 1) SELECT * FROM recnt        | UNDEFINED_TABLE    | recent
            DELETE FROM shop                                     | UNDEFINED_TABLE    | shops
            SELECT lenght(region) FROM sales                     | UNDEFINED_FUNCTION | length
            SELECT cuont(*) FROM sales                           | UNDEFINED_FUNCTION | count
            """)
    void suggestsTheClosestName(String query, SqlState state, String meant) {
        assertThat(sql.fails(state, query)).hasMessageContaining("did you mean \"" + meant + "\"?");
    }

    @Test
    void suggestsNothingFarOff() {
        assertThat(sql.fails(SqlState.UNDEFINED_COLUMN, "SELECT price FROM sales"))
                .hasMessageNotContaining("did you mean");
    }

    @Test
    void pointsAtTheName() {
        assertThat(sql.fails(SqlState.UNDEFINED_COLUMN, "SELECT region,\r\n\t'😀', amonut\nFROM sales"))
                .hasMessageEndingWith("\n  \t'😀', amonut\n  \t     ^");
    }

    @Test
    void showsOnlyPartOfALongLine() {
        String items = "amount, ".repeat(500);
        String message = sql.fails(SqlState.UNDEFINED_COLUMN, "SELECT " + items + "oops, " + items + "1 FROM sales")
                .getMessage();
        assertThat(message).hasSizeLessThan(300);
        var lines = message.lines().toList();
        assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf("oops"));
    }
}
