package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A sample of SQLite's corpus. The numbers of exceptions are those that PostgreSQL confirms. */
class CorpusTest {
    @Test
    void evidencePassesWhole() throws IOException {
        Corpus corpus = run("evidence/.*", 1);
        assertThat(corpus.queries()).isEqualTo(169);
        assertThat(corpus.exceptions()).isEqualTo(47);
    }

    @Test
    void aSampleOfTheGeneratedFilesPasses() throws IOException {
        Corpus corpus = run("random/.*/slt_good_[0-3].test|index/(?!view).*/10{1,2}/slt_good_0.test", 10);
        assertThat(corpus.queries()).isGreaterThan(20_000);
        assertThat(corpus.exceptions()).isEqualTo(0);
    }

    private static Corpus run(String files, int every) throws IOException {
        Corpus corpus = new Corpus(every, Optional.empty());
        Jobs.runAll(Corpus.names().stream().filter(name -> name.matches(files)).toList(), corpus::run);
        assertThat(corpus.failures()).isEmpty();
        return corpus;
    }
}
