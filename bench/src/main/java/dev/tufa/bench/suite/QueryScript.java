package dev.tufa.bench.suite;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a suite's queries from a script in which a comment of one word names the query below it. */
final class QueryScript {
    private static final Pattern QUERY = Pattern.compile("^-- (\\S+)\\R([^;]+);", Pattern.MULTILINE);
    private static final Pattern CHOICE = Pattern.compile("\\{([^}]*)}");

    private QueryScript() {}

    /** Each {@code {a|b|c}} in the script stands for one of its choices, picked by the variant. */
    static List<Query> read(String name, int variant) {
        return QUERY.matcher(ResourceText.read("dev/tufa/bench/suite/" + name))
                .results()
                .map(query -> new Query(query.group(1), choose(query.group(2), variant)))
                .toList();
    }

    private static String choose(String text, int variant) {
        return CHOICE.matcher(text).replaceAll(choice -> {
            List<String> choices = Splitter.on('|').splitToList(choice.group(1));
            return Matcher.quoteReplacement(choices.get(variant % choices.size()));
        });
    }
}
