package dev.tufa.planner.parse;

import java.io.IOException;

/** Strings between two equal tags, such as {@code $a$text$a$}, which no token's pattern can match. */
final class DollarQuotes {
    private DollarQuotes() {}

    /** Extends a token that is an opening tag to the end of the closing one. */
    static void finish(Token token, SimpleCharStream characters) {
        String tag = token.image;
        StringBuilder rest = new StringBuilder();
        try {
            while (rest.indexOf(tag, rest.length() - tag.length()) < 0) {
                rest.append(characters.readChar());
            }
        } catch (IOException e) {
            throw new TokenMgrError("a string lacks its closing " + tag, TokenMgrError.LEXICAL_ERROR);
        }
        token.image = tag + rest;
        token.endLine = characters.getEndLine();
        token.endColumn = characters.getEndColumn();
    }

    /** Returns what stands between the tags. */
    static String text(String image) {
        int tagLength = image.indexOf('$', 1) + 1;
        return image.substring(tagLength, image.length() - tagLength);
    }
}
