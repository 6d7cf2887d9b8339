package dev.tufa.exec.backend;

import dev.tufa.exec.column.MeasuredWords;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;

/** Stores in Arrow buffers, which are freed with their owner. */
record ArrowStorage(BufferAllocator allocator, Owner owner) implements Storage {
    @Override
    public Words words(MeasuredWords words) {
        return switch (words.width()) {
            case 1 -> new ArrowByteWords(this, words);
            case 2 -> new ArrowShortWords(this, words);
            case 4 -> new ArrowIntWords(this, words);
            default -> new ArrowLongWords(this, words);
        };
    }

    @Override
    public Offsets offsets(int[] offsets) {
        return new ArrowOffsets(this, offsets);
    }

    @Override
    public ArrowBytes bytes(byte[] source, int start, int length) {
        return new ArrowBytes(this, source, start, length);
    }

    ArrowBuf allocate(long size) {
        owner.checkOpen();
        try {
            ArrowBuf buffer = allocator.buffer(size);
            owner.onRelease(buffer::close);
            return buffer;
        } catch (OutOfMemoryException | OutOfMemoryError e) {
            throw new TufaException(
                    SqlState.OUT_OF_MEMORY,
                    "out of memory: the system refused " + size + " bytes outside the heap; lower memory_limit",
                    e);
        }
    }
}
