package dev.tufa.bench.suite;

import static dev.tufa.bench.suite.RandomRows.line;
import static dev.tufa.bench.suite.RandomRows.nullAt;
import static dev.tufa.bench.suite.RandomRows.pick;
import static dev.tufa.bench.suite.RandomRows.pickSkewed;
import static dev.tufa.bench.suite.RandomRows.rows;
import static dev.tufa.bench.suite.RandomRows.skewed;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A parcel service: the suite that warms the JVM. It has what TPC-H lacks (NULLs, every integer width, doubles, wide
 * decimals, timestamps, sparse and shuffled keys, skew), so that the JIT has met every kind of kernel and encoding before
 * anything is timed. Scale 1 is a million deliveries.
 */
public record Deliveries(BigDecimal scale) implements Suite {
    private static final LocalDate FIRST_DAY = LocalDate.of(2021, 1, 1);
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
    private static final int DAYS = 1400;
    private static final int DEPOTS = 60;

    private static final List<String> ZONES = List.of("north", "south", "east", "west", "coast", "hills");
    private static final List<String> VEHICLES = List.of("bike", "van", "truck", "scooter", "foot");
    private static final List<String> TIERS = List.of("basic", "plus", "business", "partner");
    private static final List<String> STATUSES = List.of("done", "late", "returned", "damaged", "lost", "held");
    private static final List<String> SERVICES = List.of("standard", "express", "overnight", "freight", "letter");
    private static final List<String> WORDS = List.of(
            "leave",
            "at",
            "the",
            "door",
            "ring",
            "twice",
            "fragile",
            "glass",
            "neighbour",
            "gate",
            "code",
            "dog",
            "call",
            "before",
            "noon",
            "back",
            "porch",
            "heavy",
            "keep",
            "dry",
            "café",
            "straße",
            "upstairs",
            "locker");

    @Override
    public String name() {
        return "deliveries-sf" + scale.stripTrailingZeros().toPlainString();
    }

    @Override
    public List<Table> tables() {
        return List.of(
                new Table(
                        "depots",
                        "depot_id SMALLINT NOT NULL, town VARCHAR NOT NULL, area VARCHAR, docks TINYINT NOT NULL",
                        "depot_id",
                        rows(DEPOTS, Deliveries::depot)),
                new Table("couriers", """
                        courier_id INTEGER NOT NULL, depot_id SMALLINT, badge VARCHAR NOT NULL, vehicle VARCHAR NOT NULL,
                        hired DATE NOT NULL, rating REAL, wage DECIMAL(6,2) NOT NULL""", "courier_id", rows(couriers(), Deliveries::courier)),
                new Table("clients", """
                        client_id BIGINT NOT NULL, email VARCHAR NOT NULL, tier VARCHAR, postcode VARCHAR NOT NULL,
                        depot_id SMALLINT NOT NULL, credit DECIMAL(12,2), turnover DECIMAL(30,4), active BOOLEAN NOT NULL""", "client_id", rows(clients(), Deliveries::client)),
                new Table("deliveries", """
                        delivery_id INTEGER NOT NULL, route_id INTEGER NOT NULL, client_id BIGINT NOT NULL,
                        courier_id INTEGER, depot_id SMALLINT NOT NULL, sent DATE NOT NULL, due DATE NOT NULL,
                        arrived DATE, status VARCHAR NOT NULL, service VARCHAR, parcels TINYINT NOT NULL, grams INTEGER,
                        km DOUBLE, fee DECIMAL(10,2) NOT NULL, rebate DECIMAL(3,2) NOT NULL, tip DECIMAL(6,2),
                        insured BOOLEAN, note VARCHAR""", "delivery_id", rows(deliveries(), this::delivery)),
                new Table("scans", """
                        scan_id BIGINT NOT NULL, delivery_id INTEGER NOT NULL, depot_id SMALLINT NOT NULL,
                        seen TIMESTAMP NOT NULL, celsius DOUBLE, battery SMALLINT""", "scan_id", rows(scaled(400_000), this::scan)));
    }

    @Override
    public List<Query> queries(int variant) {
        return QueryScript.read("deliveries.sql", variant);
    }

    private int couriers() {
        return scaled(4_000);
    }

    private int clients() {
        return scaled(100_000);
    }

    private int deliveries() {
        return scaled(1_000_000);
    }

    private int scaled(int rows) {
        return RandomRows.scaled(rows, scale);
    }

    private static String depot(int index, SplittableRandom random) {
        return line(index, "Town " + index, nullAt(8, random, pick(ZONES, random)), random.nextInt(1, 30));
    }

    private static String courier(int index, SplittableRandom random) {
        return line(
                index,
                nullAt(3, random, random.nextInt(DEPOTS)),
                "C-%06d".formatted(index * 7L),
                pick(VEHICLES, random),
                FIRST_DAY.minusDays(random.nextInt(3000)),
                nullAt(10, random, random.nextInt(4, 21) / 4f),
                BigDecimal.valueOf(random.nextInt(1200, 3500), 2));
    }

    private static String client(int index, SplittableRandom random) {
        return line(
                clientId(index),
                pick(WORDS, random) + index + "@" + pick(ZONES, random) + ".example",
                nullAt(5, random, pickSkewed(TIERS, random)),
                "%04d %c".formatted(random.nextInt(900), (char) random.nextInt('A', 'E')),
                random.nextInt(DEPOTS),
                nullAt(15, random, BigDecimal.valueOf(random.nextInt(-50_000, 900_000), 2)),
                nullAt(5, random, BigDecimal.valueOf(random.nextLong(), 4).multiply(BigDecimal.valueOf(977))),
                random.nextInt(10) > 0);
    }

    private String delivery(int index, SplittableRandom random) {
        LocalDate sent = FIRST_DAY.plusDays((long) index * DAYS / deliveries() + random.nextInt(20));
        return line(
                index,
                index / 6 * 3,
                clientId(skewed(clients(), random)),
                nullAt(4, random, random.nextInt(couriers())),
                random.nextInt(DEPOTS - 2),
                sent,
                sent.plusDays(random.nextInt(1, 9)),
                nullAt(6, random, sent.plusDays(random.nextInt(1, 10))),
                pickSkewed(STATUSES, random),
                nullAt(2, random, pick(SERVICES, random)),
                random.nextInt(1, 41),
                nullAt(5, random, random.nextInt(20, 90_000)),
                nullAt(3, random, random.nextInt(1, 800_000) / 1000.0),
                BigDecimal.valueOf(random.nextInt(199, 2_500_000), 2),
                BigDecimal.valueOf(random.nextInt(16), 2),
                nullAt(70, random, BigDecimal.valueOf(random.nextInt(2000), 2)),
                nullAt(20, random, random.nextBoolean()),
                nullAt(30, random, note(random)));
    }

    private String scan(int index, SplittableRandom random) {
        LocalDateTime seen = FIRST_DAY.atStartOfDay().plusSeconds(index * 300L + random.nextInt(300));
        return line(
                5_000_000_000L + index,
                random.nextInt(deliveries()),
                random.nextInt(DEPOTS),
                TIMESTAMP.format(seen),
                nullAt(10, random, random.nextInt(10, 3800) / 100.0),
                nullAt(10, random, random.nextInt(2800, 4200)));
    }

    /** Multiplying by an odd number permutes the residues, so ids are distinct, sparse and in no order. */
    private static long clientId(int index) {
        return index * 0x9E3779B97FL % (1L << 40);
    }

    private static String note(SplittableRandom random) {
        return Stream.generate(() -> pick(WORDS, random))
                .limit(random.nextInt(2, 9))
                .collect(joining(" "));
    }
}
