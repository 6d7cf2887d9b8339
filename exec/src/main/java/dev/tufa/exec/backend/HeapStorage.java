package dev.tufa.exec.backend;

import dev.tufa.exec.column.MeasuredWords;
import dev.tufa.exec.memory.Workspace;

/** Stores in Java arrays, which the collector frees. */
record HeapStorage(Workspace workspace) implements Storage {

    @Override
    public Words words(MeasuredWords words) {
        return switch (words.width()) {
            case 1 -> new HeapByteWords(workspace, words);
            case 2 -> new HeapShortWords(workspace, words);
            case 4 -> new HeapIntWords(workspace, words);
            default -> new HeapLongWords(workspace, words);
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
