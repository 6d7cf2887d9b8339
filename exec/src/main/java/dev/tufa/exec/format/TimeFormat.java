package dev.tufa.exec.format;

import dev.tufa.exec.registry.TextBuffer;
import java.util.List;

/** A compiled format for timestamps. */
public final class TimeFormat {
    private final String source;
    private final List<Piece> pieces;
    private final boolean isTemplate;

    private TimeFormat(String source, List<Piece> pieces, boolean isTemplate) {
        this.source = source;
        this.pieces = pieces;
        this.isTemplate = isTemplate;
    }

    /** Compiles a template of {@code to_char}, which reads text as loosely as PostgreSQL does. */
    public static TimeFormat ofTemplate(String template) {
        return new TimeFormat(template, TemplateSyntax.read(template), true);
    }

    /** Compiles a format of {@code strftime}, which reads only text that fits it. */
    public static TimeFormat ofPercents(String format) {
        return new TimeFormat(format, PercentSyntax.read(format), false);
    }

    public void print(long epochMicros, TextBuffer out) {
        for (int i = 0; i < pieces.size(); i++) {
            pieces.get(i).print(epochMicros, out);
        }
    }

    /** Returns the timestamp that text spells. */
    public long read(String text) {
        return new TimeReader(text, source, isTemplate).read(pieces);
    }
}
