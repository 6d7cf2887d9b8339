package dev.tufa.sqllogictest;

import dev.tufa.exec.column.Hashes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded records that mostly agree in their shape, in every spelling that JSON allows. */
final class RandomJson {
    private static final List<String> NUMBERS = List.of(
            "0",
            "-0",
            "-7",
            "1.50",
            "0.1234567",
            "2E3",
            "1e-2",
            "9007199254740993",
            "12345678901234567890123",
            "1e400");
    private static final List<String> CHARACTERS = List.of(
            "x", "y z", "é", "😀", "\\\"", "\\\\", "\\/", "\\n", "\\u0000", "\\u00e9", "\\ud83d\\ude00", "{[,:]}");
    private static final List<String> KEYS =
            List.of("id", "long_enough_key", "né", "with space", "q\\\"uote", "a.b", "\\u007aed");

    private final Random random;
    private final boolean oneLine;

    /** How rarely a value departs from the shape of its place. */
    private final int regularity;

    RandomJson(long seed, boolean oneLine) {
        this.random = new Random(seed);
        this.oneLine = oneLine;
        this.regularity = 10 << random.nextInt(8);
    }

    /** Returns an object. Those of one shape have the same kind of value in each place. */
    String record(long shape) {
        return object(shape, 0);
    }

    private String value(long shape, int depth) {
        if (random.nextInt(10) == 0) {
            return "null";
        }
        Random kinds = random.nextInt(regularity) == 0 ? random : new Random(Hashes.mix(shape));
        return switch (kinds.nextInt(depth < 3 ? 8 : 5)) {
            case 0 -> String.valueOf(random.nextBoolean());
            case 1 -> String.valueOf(random.nextLong() >> random.nextInt(Long.SIZE));
            case 2 -> NUMBERS.get(random.nextInt(1 + kinds.nextInt(NUMBERS.size())));
            case 3 -> "\"2024-02-" + (10 + random.nextInt(20)) + "\"";
            case 4 ->
                IntStream.range(0, random.nextInt(6))
                        .mapToObj(i -> CHARACTERS.get(random.nextInt(CHARACTERS.size())))
                        .collect(Collectors.joining("", "\"", "\""));
            case 5 ->
                IntStream.range(0, random.nextInt(4))
                        .mapToObj(i -> space() + value(31 * shape + 1, depth + 1) + space())
                        .collect(Collectors.joining(",", "[", space() + "]"));
            default -> object(shape, depth);
        };
    }

    private String object(long shape, int depth) {
        List<String> members = new ArrayList<>();
        for (int key = 0; key < KEYS.size(); key++) {
            long place = 31 * shape + key + 2;
            boolean usual = (depth == 0 && key == 0) || Hashes.mix(~place) % 3 == 0;
            if (usual ? random.nextInt(8) > 0 : random.nextInt(regularity) == 0) {
                members.add(space() + '"' + KEYS.get(key) + '"' + space() + ':' + space() + value(place, depth + 1));
            }
        }
        if (random.nextInt(5) == 0) {
            Collections.shuffle(members, random);
        }
        return "{" + String.join(space() + ",", members) + space() + "}";
    }

    private String space() {
        return random.nextInt(4) > 0 ? "" : String.valueOf(" \t\r\n".charAt(random.nextInt(oneLine ? 3 : 4)));
    }
}
