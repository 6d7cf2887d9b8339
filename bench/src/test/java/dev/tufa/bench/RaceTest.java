package dev.tufa.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.bench.answer.Reading;
import dev.tufa.bench.engine.Storage;
import dev.tufa.bench.suite.DataFrames;
import dev.tufa.bench.suite.Deliveries;
import dev.tufa.bench.suite.LargerThanMemory;
import dev.tufa.bench.suite.Query;
import dev.tufa.bench.suite.ScatteredTpch;
import dev.tufa.bench.suite.Suite;
import dev.tufa.bench.suite.Tpcds;
import dev.tufa.bench.suite.Tpch;
import dev.tufa.bench.suite.TpchFiles;
import dev.tufa.bench.suite.WebVisits;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The suites, small, give DuckDB's answers on both backends. */
class RaceTest {
    @Test
    void tpchAgreesWithDuckDb(@TempDir Path data) throws Exception {
        assertAgreement(new Tpch(new BigDecimal("0.01")), 3, data);
    }

    @Test
    void tpcdsAgreesWithDuckDb(@TempDir Path data) throws Exception {
        Suite suite = new Tpcds(new BigDecimal("0.1"));
        // At this scale q90 divides by a count of zero, so DuckDB has no answer to compare with.
        List<Query> queries = suite.queries(0).stream()
                .filter(query -> !query.name().equals("q90"))
                .toList();
        try (Race race = Race.load(suite, options(data))) {
            race.run(queries, 0);
            assertThat(race.faults()).isEmpty();
        }
    }

    @Test
    void deliveriesAgreesWithDuckDb(@TempDir Path data) throws Exception {
        assertAgreement(new Deliveries(new BigDecimal("0.08")), 1, data);
    }

    @Test
    void webAndDataFrameWorkAgreeWithDuckDb(@TempDir Path data) throws Exception {
        assertAgreement(new WebVisits(new BigDecimal("0.005")), 1, data);
        assertAgreement(new DataFrames(new BigDecimal("0.005")), 1, data);
    }

    @Test
    void scatteredTpchAgreesWithDuckDb(@TempDir Path data) throws Exception {
        assertAgreement(new ScatteredTpch(new Tpch(new BigDecimal("0.01"))), 1, data);
    }

    @Test
    void loadsAndExportsAgreeWithDuckDb(@TempDir Path data) throws Exception {
        for (TpchFiles.Work work : List.of(TpchFiles.Work.JSON, TpchFiles.Work.EXPORT)) {
            assertAgreement(new TpchFiles(work, new Tpch(new BigDecimal("0.002")), data), 1, data);
        }
    }

    @Test
    void enginesInProcessesOfTheirOwnAgreeWithDuckDb(@TempDir Path data) throws Exception {
        Suite suite = new LargerThanMemory(new BigDecimal("0.01"), false);
        Options options = options(data);
        options.backends = List.of("adaptive");
        options.heap = "128m";
        options.duckDbLimit = "100MB";
        try (Race race = Race.load(suite, options)) {
            race.run(suite.queries(0), 0);
            assertThat(race.faults()).isEmpty();
            assertThat(new Report(race.tufaLanes(), race.duckDbLanes(), suite.queries(0)).renderCold())
                    .containsPattern("group_by \\| +\\d");

            race.run(List.of(new Query("dice", "SELECT random()::VARCHAR", null, Reading.DIGEST)), 0);
            assertThat(race.faults()).singleElement().asString().startsWith("dice on Tufa adaptive: rows 1 to 1");
        }
    }

    @Test
    void aWrongAnswerIsReportedAndHasNoTime(@TempDir Path data) throws Exception {
        List<Query> queries = List.of(new Query("dice", "SELECT random() AS r"));
        try (Race race = Race.load(new Deliveries(new BigDecimal("0.001")), options(data))) {
            race.run(queries, 1);
            assertThat(race.faults()).anyMatch(fault -> fault.startsWith("dice on Tufa heap: rows 1 to 1: got"));
            assertThat(new Report(race.tufaLanes(), race.duckDbLanes(), queries).render(true))
                    .containsPattern("dice( \\| +-){5} \\|");
        }
    }

    @Test
    void answersOnManyConnectionsAreChecked(@TempDir Path data) throws Exception {
        Suite suite = new Tpch(new BigDecimal("0.01"));
        try (Race race = Race.load(suite, options(data))) {
            assertThat(race.runAtOnce(8, suite.queries(0), 1)).hasSize(3);
            assertThat(race.faults()).isEmpty();

            race.runAtOnce(2, List.of(new Query("dice", "SELECT random() AS r")), 1);
            assertThat(race.faults()).anyMatch(fault -> fault.startsWith("dice on Tufa heap"));

            Query first = suite.queries(0).get(0);
            assertThat(new Scaling(race.tufaLanes().get(0).engine(), 2, 1, Duration.ofMillis(50))
                            .measure(List.of(first))
                            .get(0)
                            .serialPercent())
                    .isPositive()
                    .isLessThanOrEqualTo(100);
        }
    }

    private static void assertAgreement(Suite suite, int variants, Path data) throws Exception {
        try (Race race = Race.load(suite, options(data))) {
            for (int variant = 0; variant < variants; variant++) {
                race.run(suite.queries(variant), 0);
            }
            assertThat(race.faults()).isEmpty();
        }
    }

    private static Options options(Path data) {
        Options options = new Options();
        options.data = data;
        options.backends = List.of("heap", "arrow");
        options.duckDbStorages = List.of(Storage.MEMORY);
        return options;
    }
}
