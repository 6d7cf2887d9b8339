package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tufa.planner.optimize.Rewrite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlLogicTest {
    private static final Path FOLDER = Path.of("src/test/resources/slt");

    @TestFactory
    Stream<DynamicNode> scriptsPassInEveryConfiguration() throws IOException {
        List<Script> scripts = Scripts.under(FOLDER);
        // A join that spills sends no filter to its probe side, so EXPLAIN ANALYZE counts other rows there.
        List<Script> answersOnly =
                scripts.stream().map(SqlLogicTest::withoutPlanChecks).toList();
        return Stream.of(Configuration.values())
                .map(configuration -> tests(
                        configuration.name(),
                        configuration.spills() ? answersOnly : scripts,
                        configuration::properties));
    }

    /** No answer may depend on a rewrite. The large scripts are left out, because finishing at all does. */
    @TestFactory
    Stream<DynamicNode> scriptsPassWithoutEachRewrite() throws IOException {
        List<Script> scripts = Scripts.under(FOLDER).stream()
                .filter(script -> !Path.of(script.name()).startsWith(FOLDER.resolve("large")))
                .map(SqlLogicTest::withoutPlanChecks)
                .toList();
        return Stream.of(Rewrite.values())
                .map(rewrite -> tests("without " + rewrite, scripts, () -> {
                    Properties properties = new Properties();
                    properties.setProperty("internal.disabled_rewrites", rewrite.name());
                    return properties;
                }));
    }

    /** Short segments put the scripts' few rows in data files as well as in the log. */
    @TestFactory
    Stream<DynamicNode> scriptsThatDefineAndChangeDataPassOnADurableDatabase() throws IOException {
        List<Script> scripts = new ArrayList<>();
        for (String topic : List.of("change", "definition", "statement", "transaction", "types")) {
            scripts.addAll(Scripts.under(FOLDER.resolve(topic)));
        }
        return scripts.stream()
                .map(script -> dynamicTest(script.name(), () -> {
                    Outcome outcome = Databases.runOnTufaDurably(script, Configuration.HEAP_TINY.properties());
                    assertThat(outcome.failures()).isEmpty();
                }));
    }

    private static Script withoutPlanChecks(Script script) {
        return new Script(script.name(), script.text().replaceAll("onlyif(?= tufa\\R.*\\REXPLAIN)", "skipif"));
    }

    private static DynamicNode tests(String name, List<Script> scripts, Supplier<Properties> properties) {
        assertThat(scripts).isNotEmpty();
        return dynamicContainer(
                name,
                scripts.stream()
                        .map(script -> dynamicTest(script.name(), () -> {
                            Outcome outcome = Databases.runOnTufa(script, properties.get());
                            assertThat(outcome.failures()).as(name).isEmpty();
                        })));
    }

    @ParameterizedTest
    @CsvSource({
        "select1.test, 1031",
        "select2.test, 1031",
        "select3.test, 3351",
        "select4.test, 3857",
        "select5.test, 1436"
    })
    void corpusFilePassesWhole(String name, int records) throws Exception {
        Outcome outcome = Databases.runOnTufa(Scripts.ofCorpus(name), Configuration.DEFAULT.properties());
        assertThat(outcome.failures()).isEmpty();
        assertThat(outcome.records()).isEqualTo(records);
    }
}
