package dev.tufa.bench.suite;

import static dev.tufa.bench.suite.RandomRows.line;
import static dev.tufa.bench.suite.RandomRows.nullAt;
import static dev.tufa.bench.suite.RandomRows.pick;
import static dev.tufa.bench.suite.RandomRows.pickSkewed;
import static dev.tufa.bench.suite.RandomRows.rows;
import static dev.tufa.bench.suite.RandomRows.scaled;
import static dev.tufa.bench.suite.RandomRows.scatter;
import static dev.tufa.bench.suite.RandomRows.skewed;
import static dev.tufa.bench.suite.RandomRows.zipf;

import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A web site's log of page views, in one wide table: skewed users and pages, long addresses, search phrases and NULLs.
 * Scale 1 is ten million rows, in the order of time but for a few minutes.
 */
public record WebVisits(BigDecimal scale) implements Suite {
    private static final String COLUMNS = """
            view_id BIGINT NOT NULL, seen TIMESTAMP NOT NULL, seen_day DATE NOT NULL, user_id BIGINT NOT NULL,
            session_id BIGINT NOT NULL, site INTEGER NOT NULL, url VARCHAR NOT NULL, title VARCHAR, referrer VARCHAR,
            phrase VARCHAR, engine SMALLINT, campaign VARCHAR, country VARCHAR NOT NULL, region INTEGER,
            ip BIGINT NOT NULL, browser VARCHAR NOT NULL, phone VARCHAR, width SMALLINT NOT NULL,
            height SMALLINT NOT NULL, status SMALLINT NOT NULL, bytes INTEGER NOT NULL, load_ms INTEGER,
            scrolled DOUBLE, is_reload BOOLEAN NOT NULL, is_bot BOOLEAN NOT NULL, revenue DECIMAL(10,2)""";
    private static final LocalDateTime START = LocalDateTime.of(2025, 3, 1, 0, 0);
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
    private static final long SECONDS = Duration.ofDays(61).toSeconds();
    private static final int SITES = 3_000;
    private static final int WORDS = 30_000;

    private static final List<String> SYLLABLES =
            words("ka lo mi ser tan vo rex pu del ni sho ar ben gu fi wal é ол ne to");
    private static final List<String> SECTIONS = words("news shop video forum maps jobs travel sport photo help");
    private static final List<String> COUNTRIES = words("US DE IN BR GB FR JP ES IT PL NL MX CA TR SE KR ID NG AU AR");
    private static final List<String> BROWSERS = words("Chrome Safari Firefox Edge Opera Samsung Brave Lynx");
    private static final List<String> PHONES = words("iPhone Galaxy Pixel Redmi Moto Xperia Nokia Oppo Fairphone");
    private static final List<String> STATUSES = words("200 200 200 200 304 301 404 500");

    private static List<String> words(String text) {
        return Splitter.on(' ').splitToList(text);
    }

    @Override
    public String name() {
        return "web-sf" + scale.stripTrailingZeros().toPlainString();
    }

    @Override
    public List<Table> tables() {
        return List.of(new Table("views", COLUMNS, "view_id", rows(views(), this::view)));
    }

    @Override
    public List<Query> queries(int variant) {
        return QueryScript.read("web.sql", variant);
    }

    private int views() {
        return scaled(10_000_000, scale);
    }

    private String view(int index, SplittableRandom random) {
        LocalDateTime seen = START.plusSeconds(index * SECONDS / views() + random.nextInt(300));
        int user = random.nextBoolean() ? zipf(views() / 4, random) : random.nextInt(1 + views() / 4);
        int page = random.nextInt(3) > 0 ? zipf(views() / 2, random) : random.nextInt(1 + views() / 2);
        boolean searched = random.nextInt(100) < 14;
        SplittableRandom ofUser = new SplittableRandom(user);
        return line(
                scatter(index),
                TIMESTAMP.format(seen),
                seen.toLocalDate(),
                scatter(user),
                scatter(user * 100L + seen.getDayOfYear()),
                site(page),
                url(page),
                page % 11 == 0 ? "" : text(page / 3, 3, 8),
                nullAt(45, random, url(zipf(views() / 2, random))),
                searched ? text(-1 - zipf(views() / 5, random), 1, 5) : "",
                searched ? zipf(40, random) : "",
                nullAt(92, random, "spring_" + word(zipf(500, random))),
                pickSkewed(COUNTRIES, ofUser),
                nullAt(3, ofUser, zipf(5_000, ofUser)),
                ofUser.nextLong(1L << 32),
                pickSkewed(BROWSERS, ofUser),
                nullAt(60, ofUser, pickSkewed(PHONES, ofUser) + " " + zipf(20, ofUser)),
                320 + 16 * skewed(140, ofUser),
                480 + 8 * skewed(120, ofUser),
                pickSkewed(STATUSES, random),
                200 + zipf(4_000_000, random),
                nullAt(10, random, 30 + zipf(20_000, random)),
                nullAt(25, random, random.nextInt(1001) / 1000.0),
                random.nextInt(100) < 7,
                ofUser.nextInt(100) < 3,
                nullAt(97, random, BigDecimal.valueOf(99 + zipf(50_000, random), 2)));
    }

    private static int site(int page) {
        return zipf(SITES, new SplittableRandom(page));
    }

    private static String url(int page) {
        SplittableRandom ofPage = new SplittableRandom(~page);
        String path = text(page, 2, 6).replace(' ', '-');
        String query = ofPage.nextInt(3) == 0 ? "?id=" + page + "&ref=" + word(ofPage.nextInt(50)) : "";
        return (page % 5 == 0 ? "http://" : "https://www.") + word(site(page)) + ".example/" + pick(SECTIONS, ofPage)
                + "/" + path + query;
    }

    /** Returns the words that belong to a seed. */
    private static String text(int seed, int fewest, int most) {
        SplittableRandom random = new SplittableRandom(seed * 31L + fewest);
        return Stream.generate(() -> word(zipf(WORDS, random)))
                .limit(random.nextInt(fewest, most))
                .collect(Collectors.joining(" "));
    }

    private static String word(int number) {
        StringBuilder word = new StringBuilder();
        for (int rest = number + SYLLABLES.size(); rest > 0; rest /= SYLLABLES.size()) {
            word.append(SYLLABLES.get(rest % SYLLABLES.size()));
        }
        return word.toString();
    }
}
