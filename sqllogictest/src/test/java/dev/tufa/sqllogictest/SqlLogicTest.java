package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlLogicTest {
    @TestFactory
    Stream<DynamicNode> ourScriptsPassInEveryConfiguration() throws IOException {
        List<Script> scripts = Scripts.under(Path.of("src/test/resources/slt"));
        assertThat(scripts).isNotEmpty();
        return scripts.stream()
                .map(script -> dynamicContainer(
                        script.name(),
                        Stream.of(Configuration.values())
                                .map(configuration -> dynamicTest(configuration.name(), () -> {
                                    Outcome outcome = Databases.runOnTufa(script, configuration.properties());
                                    assertThat(outcome.failures()).as(configuration.name()).isEmpty();
                                }))));
    }

    @ParameterizedTest
    @CsvSource({"select1.test, 1031", "select2.test, 1031", "select3.test, 3351", "select4.test, 3857", "select5.test, 1436"})
    void corpusFilePassesWhole(String name, int records) throws Exception {
        Outcome outcome = Databases.runOnTufa(Scripts.ofCorpus(name), Configuration.DEFAULT.properties());
        assertThat(outcome.failures()).isEmpty();
        assertThat(outcome.records()).isEqualTo(records);
    }
}
