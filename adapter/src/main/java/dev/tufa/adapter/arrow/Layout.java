package dev.tufa.adapter.arrow;

/** How an Arrow array keeps its values. */
enum Layout {
    NULL(0),
    BITS(2),
    SIGNED(2),
    UNSIGNED(2),
    FLOATING(2),
    DECIMAL(2),
    DAY_TIME(2),
    MONTH_DAY_NANO(2),
    FIXED_BYTES(2),
    BYTES(3),
    /** Has data buffers too, as many as each batch says. */
    VIEW(2),
    LIST(2),
    LIST_VIEW(3),
    FIXED_LIST(1),
    STRUCT(1),
    RUN_END(0),
    DICTIONARY(2),
    /** Has as many buffers as its field's width. */
    UNION(0);

    private final int bufferCount;

    Layout(int bufferCount) {
        this.bufferCount = bufferCount;
    }

    int bufferCount() {
        return bufferCount;
    }
}
