package dev.tufa.exec.backend;

import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/** Bytes in one Arrow buffer. Kernels need an array, so there is never a page to lend. */
final class ArrowBytes implements Bytes, ArrowBacked {
    private final ArrowBuf buffer;
    private final long address;
    private final int byteCount;

    ArrowBytes(ArrowStorage storage, byte[] source, int start, int length) {
        Objects.checkFromIndexSize(start, length, source.length);
        buffer = storage.allocate(length);
        address = buffer.memoryAddress();
        byteCount = length;
        MemoryUtil.copyToMemory(source, start, address, length);
    }

    @Override
    public byte @Nullable [] pageHolding(int start, int end) {
        return null;
    }

    @Override
    public int pageStart(int start) {
        return 0;
    }

    @Override
    public void copy(int start, int length, byte[] target, int targetStart) {
        Objects.checkFromIndexSize(start, length, byteCount);
        Objects.checkFromIndexSize(targetStart, length, target.length);
        MemoryUtil.copyFromMemory(address + start, target, targetStart, length);
    }

    @Override
    public long memorySize() {
        return buffer.capacity();
    }

    @Override
    public ArrowBuf buffer() {
        return buffer;
    }
}
