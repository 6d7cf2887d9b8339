package dev.tufa.adapter.fileset;

import com.google.common.base.Utf8;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells partition values in the names of folders, as Hive does, so that no value can act as part of a path. */
public final class PartitionNames {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final Escaper ESCAPER = new PercentEscaper("-_.", false);

    private PartitionNames() {}

    /**
     * Returns the folder for a column's value.
     *
     * @param everyByte whether to escape letters too, for a file system that does not tell their cases apart
     */
    public static String folder(String column, @Nullable String value, boolean everyByte) {
        // A leading dot would hide the folder, and Windows drops a trailing one.
        String key = ESCAPER.escape(column).replaceFirst("^\\.", "%2E") + "=";
        if (value == null) {
            return key + NULL;
        } else if (everyByte || valueOf(value) == null) {
            return key
                    + HexFormat.of().withPrefix("%").withUpperCase().formatHex(value.getBytes(StandardCharsets.UTF_8));
        }
        return key + ESCAPER.escape(value).replaceFirst("\\.$", "%2E");
    }

    /** Reads what follows the equals sign. Some writers spell a NULL as the word. */
    static @Nullable String valueOf(String spelt) {
        return spelt.equals(NULL) || spelt.equalsIgnoreCase("NULL") ? null : unescape(spelt);
    }

    /** Whatever is not an escape of UTF-8 stands for itself, a plus sign included. */
    static String unescape(String spelt) {
        return ESCAPES.matcher(spelt).replaceAll(escapes -> {
            byte[] bytes = HexFormat.of().withPrefix("%").parseHex(escapes.group());
            return Matcher.quoteReplacement(
                    Utf8.isWellFormed(bytes) ? new String(bytes, StandardCharsets.UTF_8) : escapes.group());
        });
    }
}
