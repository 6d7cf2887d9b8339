package dev.tufa.exec.frame;

/** How a column's values follow its validity. */
enum Encoding {
    /** One run of words, of width 0 if they are constant. */
    WORDS(1),
    /** Low words, then high words. */
    WIDE(2),
    /** The length of each string, then their bytes. */
    PLAIN(3),
    /** A count, that many strings as in {@link #PLAIN}, then a code for each row. */
    DICTIONARY(4),
    /** The length of each list or map (nothing for a struct), then a block for each child. */
    NESTED(5),
    /** The length of each string, then their bytes as coded by a {@link SymbolTable}. */
    SYMBOLS(6);

    private final int tag;

    Encoding(int tag) {
        this.tag = tag;
    }

    /** Returns the byte that names this encoding in a frame. */
    int tag() {
        return tag;
    }
}
