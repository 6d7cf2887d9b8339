package dev.tufa.exec.value;

import com.google.common.base.Splitter;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The names of time zones, as PostgreSQL reads them. */
public final class ZoneNames {
    /** Common abbreviations, each a fixed number of hours east of Greenwich. */
    private static final Map<String, Integer> ABBREVIATIONS = abbreviations(Map.ofEntries(
            Map.entry(-10, "HST"),
            Map.entry(-8, "PST"),
            Map.entry(-7, "PDT MST"),
            Map.entry(-6, "MDT CST"),
            Map.entry(-5, "CDT EST"),
            Map.entry(-4, "EDT"),
            Map.entry(0, "Z UTC GMT WET"),
            Map.entry(1, "CET MET BST"),
            Map.entry(2, "CEST EET"),
            Map.entry(3, "EEST"),
            Map.entry(9, "JST KST"),
            Map.entry(10, "AEST"),
            Map.entry(11, "AEDT")));

    private static final Pattern POSIX = Pattern.compile("(?:UTC|GMT)?([-+]?)(\\d\\d?)(?::(\\d\\d))?(?::(\\d\\d))?");
    private static final Map<String, String> REGIONS = ZoneId.getAvailableZoneIds().stream()
            .collect(Collectors.toUnmodifiableMap(id -> id.toUpperCase(Locale.ROOT), id -> id));

    private ZoneNames() {}

    /** Returns the zone of a region, an abbreviation, or a POSIX offset, in which {@code UTC+3} lies to the west. */
    public static ZoneId find(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        Integer hours = ABBREVIATIONS.get(upper);
        if (hours != null) {
            return ZoneOffset.ofHours(hours);
        } else if (REGIONS.containsKey(upper)) {
            return ZoneId.of(REGIONS.get(upper));
        }
        Matcher posix = POSIX.matcher(upper);
        if (posix.matches()) {
            int seconds = field(posix, 2) * 3600 + field(posix, 3) * 60 + field(posix, 4);
            if (seconds <= ZoneOffset.MAX.getTotalSeconds() && field(posix, 3) < 60 && field(posix, 4) < 60) {
                return ZoneOffset.ofTotalSeconds(posix.group(1).equals("-") ? seconds : -seconds);
            }
        }
        throw new TufaException(
                SqlState.INVALID_PARAMETER_VALUE,
                "time zone \"" + name + "\" is not recognized; give one such as UTC or Europe/Paris");
    }

    /** Returns a name that {@link #find} reads as this zone. */
    public static String of(ZoneId zone) {
        if (zone.normalized() instanceof ZoneOffset fixed) {
            int seconds = fixed.getTotalSeconds();
            return seconds == 0 ? "UTC" : "UTC" + ZoneOffset.ofTotalSeconds(-seconds);
        }
        // As abbreviations, these have no summer time.
        return switch (zone.getId()) {
            case "CET", "MET" -> "Europe/Brussels";
            case "EET" -> "Europe/Athens";
            case "WET" -> "Europe/Lisbon";
            default -> zone.getId();
        };
    }

    private static int field(Matcher match, int group) {
        return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
    }

    private static Map<String, Integer> abbreviations(Map<Integer, String> byHours) {
        Map<String, Integer> byName = new HashMap<>();
        byHours.forEach((hours, names) -> Splitter.on(' ').split(names).forEach(name -> byName.put(name, hours)));
        return byName;
    }
}
