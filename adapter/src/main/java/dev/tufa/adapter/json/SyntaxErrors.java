package dev.tufa.adapter.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tufa.exec.value.Utf8;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Has Jackson say where and why a value is malformed, which the scanner does not keep track of. */
final class SyntaxErrors {
    private static final int SHOWN_BYTES = 30;

    /** The ends of Jackson's messages that speak of its own settings. */
    private static final Pattern ADVICE =
            Pattern.compile("( \\(start marker| \\(for | \\(not recognized| \\(consider|: enable).*", Pattern.DOTALL);

    private SyntaxErrors() {}

    /**
     * Describes the value at {@code start}, which the scanner has refused.
     *
     * @param limit what ends at {@code end}, a line or the file; null if that is only where the buffer does
     */
    static Flaw describe(byte[] bytes, int start, int end, @Nullable String limit) {
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .build();
        String problem = "a \\u escape is half of a surrogate pair, or the value is otherwise malformed";
        try (JsonParser parser = factory.createParser(bytes, start, end - start)) {
            parser.nextToken();
            parser.skipChildren();
            parser.finishToken();
        } catch (JsonParseException e) {
            String message = ADVICE.matcher(e.getOriginalMessage()).replaceFirst("");
            int at = (int) Math.max(start, Math.min(end, start + e.getLocation().getByteOffset()));
            if (!message.contains("end-of-input")) {
                return Flaw.syntax(
                        Math.max(start, at - 1),
                        "not valid JSON near " + excerpt(bytes, start, at, end) + ": " + message);
            } else if (limit != null) {
                return Flaw.syntax(
                        Math.max(start, end - 1),
                        "the JSON is cut short: the %s ends after %s"
                                .formatted(limit, excerpt(bytes, start, end, end)));
            }
        } catch (IOException e) {
            problem = "it is malformed, and too long or too deeply nested to say how";
        }
        return Flaw.syntax(start, "not valid JSON from " + excerpt(bytes, start, start, end) + " on: " + problem);
    }

    /** Quotes the text around a position, on one line. */
    static String excerpt(byte[] bytes, int start, int at, int end) {
        String text = Utf8.decode(bytes, Math.max(start, at - SHOWN_BYTES), at + Math.min(end - at, SHOWN_BYTES));
        return "'" + text.replaceAll("[\\p{Cntrl} ]+", " ").strip() + "'";
    }
}
