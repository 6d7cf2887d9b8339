package dev.tufa.planner.session;

import static dev.tufa.planner.session.TestSession.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SettingsTest {
    @Test
    void aMisspeltNameListsThePublicOnes() {
        assertThat(failure(SqlState.UNDEFINED_OBJECT, () -> Settings.DEFAULT.with("treads", 2)))
                .hasMessageEndingWith(
                        "threads, memory_limit, backend, temp_directory, temp_limit, time_zone, read_only, file_access, cluster");
    }

    @ParameterizedTest
    @CsvSource({"512MB, 536870912", "1.5 gb, 1610612736", "64KiB, 65536", "1000, 1000"})
    void sizesHaveBinaryUnits(String text, long bytes) {
        assertThat(Settings.DEFAULT.with("memory_limit", text).given(Setting.MEMORY_LIMIT))
                .isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"memory_limit, 0", "memory_limit, 99999999999TB", "threads, -1", "read_only, maybe", "time_zone, Mars"})
    void aBadValueIsNamed(String name, String value) {
        assertThat(failure(SqlState.INVALID_PARAMETER_VALUE, () -> Settings.DEFAULT.with(name, value)))
                .hasMessageContainingAll(name, value);
    }

    @Test
    void aLaterConnectionCannotAskForAnotherDatabaseSetting() {
        Backend backend = new HeapBackend();
        try (TestSession sql =
                new TestSession(Settings.DEFAULT.with("backend", backend).with("memory_limit", "64MB"))) {
            assertThat(sql.database.backend()).isSameAs(backend);
            failure(
                    SqlState.CANNOT_CHANGE_SETTING,
                    () -> sql.database.connect(Settings.DEFAULT.with("backend", "arrow")));
            failure(
                    SqlState.CANNOT_CHANGE_SETTING,
                    () -> sql.database.connect(Settings.DEFAULT.with("memory_limit", "1GB")));
            Settings same = Settings.DEFAULT.with("backend", "HEAP").with("memory_limit", "65536kB");
            try (Session second = sql.database.connect(same.with("threads", 7))) {
                assertThat(second.settings().threads()).isEqualTo(7);
                sql.fails(SqlState.CANNOT_CHANGE_SETTING, "SET memory_limit = '32MB'");
            }
        }
    }

    @Test
    void theOnlyConnectionMayChangeDatabaseSettings() {
        try (TestSession sql = new TestSession()) {
            sql.run("SET backend = arrow");
            assertThat(sql.database.backend().name()).isEqualTo("arrow");
            sql.run("CREATE TABLE t AS SELECT 1 AS a");
            sql.fails(SqlState.CANNOT_CHANGE_SETTING, "SET backend = heap");
            sql.run("SET memory_limit = 32MB");
            assertThat(sql.database.environment(Settings.DEFAULT).memory().limitBytes())
                    .isEqualTo(32L << 20);
            assertThat(sql.value("SELECT a FROM t")).isEqualTo(1);
        }
    }

    @Test
    void theClockFollowsTheTimeZone() {
        try (TestSession sql = new TestSession()) {
            for (String zone : new String[] {"Pacific/Kiritimati", "Pacific/Pago_Pago"}) {
                sql.run("SET TIME ZONE '" + zone + "'");
                LocalDateTime now = (LocalDateTime) sql.value("SELECT localtimestamp");
                assertThat(Duration.between(now, LocalDateTime.now(ZoneId.of(zone)))
                                .abs())
                        .isLessThan(Duration.ofHours(1));
            }
        }
    }

    @Test
    void resetGoesBackToWhatTheDatabaseWasOpenedWith() {
        String big = "CREATE TABLE big AS SELECT repeat(md5(n::varchar), 100000) AS s FROM generate_series(1, 2) g (n)";
        try (TestSession sql = new TestSession(Settings.DEFAULT.with("threads", 3))) {
            sql.run("SET threads = 1");
            sql.run("RESET threads");
            assertThat(sql.session.settings().threads()).isEqualTo(3);
            sql.run("SET memory_limit = '1MB'");
            sql.fails(SqlState.OUT_OF_MEMORY, big);
            sql.run("RESET memory_limit");
            assertThat(sql.value(big)).isEqualTo(2L);
            sql.run("RESET backend");
        }
    }

    @Test
    void readOnlyStopsEveryWriteEvenWithACachedPlan() {
        try (TestSession sql = new TestSession()) {
            sql.run("CREATE TABLE t(a INT)");
            sql.run("INSERT INTO t VALUES (?)", 1);
            sql.session.setReadOnly(true);
            sql.fails(SqlState.READ_ONLY, "INSERT INTO t VALUES (?)", 2);
            sql.fails(SqlState.READ_ONLY, "DROP TABLE t");
            sql.fails(SqlState.READ_ONLY, "CREATE VIEW v AS SELECT 1");
            sql.fails(SqlState.READ_ONLY, "SET read_only = false");
            sql.session.setReadOnly(false);
            sql.run("SET read_only = true");
            sql.session.setReadOnly(false);
            sql.fails(SqlState.READ_ONLY, "CREATE TABLE u AS SELECT 1 AS a");
            assertThat(sql.value("SELECT count(*) FROM t")).isEqualTo(1L);
        }
    }

    @Test
    void withoutFileAccessNoViewOrCachedPlanReachesAFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("f.csv"), "a\n1\n");
        try (TestSession sql = new TestSession();
                Session guest = sql.database.connect(Settings.DEFAULT.with("file_access", false))) {
            sql.run("CREATE TABLE t(a INT)");
            sql.run("CREATE VIEW v AS SELECT a FROM '" + file + "'");
            assertThat(sql.value("SELECT count(*) FROM v")).isEqualTo(1L);
            for (String statement :
                    new String[] {"SELECT count(*) FROM v", "COPY t FROM '" + file + "'", "SET file_access = true"}) {
                failure(SqlState.INSUFFICIENT_PRIVILEGE, () -> guest.execute(statement));
            }
        }
    }
}
