package dev.tufa.exec.backend;

import dev.tufa.exec.column.MeasuredWords;

/** Stores in Java arrays, which the collector frees. */
final class HeapStorage implements Storage {
    static final HeapStorage INSTANCE = new HeapStorage();

    private HeapStorage() {}

    @Override
    public Words words(MeasuredWords words) {
        return switch (words.width()) {
            case 1 -> new HeapByteWords(words);
            case 2 -> new HeapShortWords(words);
            case 4 -> new HeapIntWords(words);
            default -> new HeapLongWords(words);
        };
    }

    @Override
    public Offsets offsets(int[] offsets) {
        return new HeapOffsets(offsets);
    }

    @Override
    public Bytes bytes(byte[] source, int start, int length) {
        return new HeapBytes(source, start, length);
    }
}
