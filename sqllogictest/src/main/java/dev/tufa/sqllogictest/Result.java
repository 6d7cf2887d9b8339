package dev.tufa.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** A query's rows as text, sorted as its record asks. */
final class Result {
    private static final Pattern HASH = Pattern.compile("\\d+ values hashing to [0-9a-f]{32}");

    private final List<List<String>> rows;
    private final Step.Mode mode;

    Result(List<List<String>> rows, Step.Mode mode) {
        this.mode = mode;
        this.rows = switch (mode) {
            case NOSORT, MATCHES -> rows;
            case ROWSORT ->
                rows.stream()
                        .sorted(Comparators.lexicographical(Comparator.<String>naturalOrder()))
                        .toList();
            case VALUESORT ->
                rows.stream().flatMap(List::stream).sorted().map(List::of).toList();
        };
    }

    /** Whether the result is the one that {@code expected} gives: as a hash, a value to a line, or a row to a line. */
    boolean matches(List<String> expected) {
        if (mode == Step.Mode.MATCHES) {
            return expected.stream()
                    .allMatch(line -> line.startsWith("!") ? !contains(line.substring(1)) : contains(line));
        }
        if (isHash(expected)) {
            return expected.get(0).equals(hash());
        }
        List<String> expectedRows =
                expected.stream().map(line -> line.replace('\t', ' ')).toList();
        return values().equals(expected)
                || (mode == Step.Mode.ROWSORT
                        ? sorted(lines()).equals(sorted(expectedRows))
                        : lines().equals(expectedRows));
    }

    /** The result in the form of {@code expected}, for a message. */
    List<String> shownLike(List<String> expected) {
        return isHash(expected) ? List.of(hash()) : lines();
    }

    /** The corpus's digest of a result: MD5 of the values, each followed by a line break. */
    String hash() {
        try {
            MessageDigest md5 = MessageDigest.getInstance("MD5");
            List<String> values = values();
            values.forEach(value -> md5.update((value + "\n").getBytes(UTF_8)));
            return values.size() + " values hashing to " + HexFormat.of().formatHex(md5.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has MD5", e);
        }
    }

    private boolean contains(String regex) {
        return Pattern.compile(regex, Pattern.MULTILINE)
                .matcher(String.join("\n", lines()))
                .find();
    }

    private List<String> values() {
        return rows.stream().flatMap(List::stream).toList();
    }

    private List<String> lines() {
        return rows.stream().map(row -> String.join(" ", row)).toList();
    }

    private static boolean isHash(List<String> expected) {
        return expected.size() == 1 && HASH.matcher(expected.get(0)).matches();
    }

    private static List<String> sorted(List<String> lines) {
        return lines.stream().sorted().toList();
    }
}
