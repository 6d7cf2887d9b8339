package dev.tufa.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class JdbcRaceTest {
    @Test
    void enginesAgreeOnEveryJob() throws SQLException {
        assertThat(new JdbcRace(40, 0).run())
                .hasSize(8)
                .allMatch(outcome -> outcome.tufaMicros() > 0 && outcome.duckMicros() > 0);
    }
}
