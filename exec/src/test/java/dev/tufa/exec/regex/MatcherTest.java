package dev.tufa.exec.regex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** In RE2's syntax the first alternative wins, as in the JDK, which is the oracle. */
class MatcherTest {
    private static final List<String> ATOMS = List.of("a", "b", "é", "ab", "[ab]", "[^a]", ".", "(a|bé)", "[a-c]");
    private static final List<String> COUNTS = List.of("", "", "*", "+", "?", "*?", "+?", "{2,}");

    @Test
    void findsWhatTheJdkFinds() {
        Random random = new Random(1);
        for (int round = 0; round < 3_000; round++) {
            String pattern = pattern(random);
            String text = text(random);
            assertThat(matches(pattern, text))
                    .as("%s in %s", pattern, text)
                    .isEqualTo(Pattern.compile(pattern)
                            .matcher(text)
                            .results()
                            .map(MatchResult::group)
                            .toList());
        }
    }

    /** Running over the rest of the text from each start would take thousands of times as many steps. */
    @Test
    void aLongRunIsPassedOnlyOnce() {
        int[] checks = {0};
        Matcher matcher = Matcher.of("[0-9]*x", Options.of(Options.Syntax.RE2, ""), () -> {
            assertThat(++checks[0]).isLessThan(1_000);
        });
        byte[] digits = "7".repeat(2_000_000).getBytes(StandardCharsets.UTF_8);
        matcher.reset(digits, 0, digits.length);
        assertThat(matcher.occurs()).isFalse();
    }

    private static String pattern(Random random) {
        StringBuilder pattern = new StringBuilder(random.nextInt(8) == 0 ? "^" : "");
        for (int part = random.nextInt(1, 4); part > 0; part--) {
            pattern.append(ATOMS.get(random.nextInt(ATOMS.size()))).append(COUNTS.get(random.nextInt(COUNTS.size())));
        }
        return pattern + (random.nextInt(6) == 0 ? "$" : "");
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int run = random.nextInt(7); run > 0; run--) {
            int length = random.nextInt(5) == 0 ? random.nextInt(80) : random.nextInt(3);
            text.append(String.valueOf("abcé".charAt(random.nextInt(4))).repeat(length));
        }
        return text.toString();
    }

    private static List<String> matches(String pattern, String text) {
        byte[] bytes = ("ab" + text + "abab").getBytes(StandardCharsets.UTF_8);
        Matcher matcher = Matcher.of(pattern, Options.of(Options.Syntax.RE2, ""), () -> {});
        matcher.reset(bytes, 2, bytes.length - 4);
        List<String> found = new ArrayList<>();
        for (boolean more = matcher.find(2); more; more = matcher.findNext()) {
            found.add(Utf8.decode(bytes, matcher.start(0), matcher.end(0)));
        }
        return found;
    }
}
