package dev.tufa.adapter.parquet.page;

/** Bytes that are all in the buffer at once: levels, or a page whose codec works only on a whole block. */
final class HeldBytes extends PageBytes {
    HeldBytes(Buffers buffers) {
        super(buffers);
    }

    /** Makes this {@code length} bytes, and returns the array to write them to. */
    byte[] reset(int length) {
        begin(length);
        ensureCapacity((long) length + PADDING);
        limit = length;
        return bytes;
    }

    /** Makes this the next bytes of a file. */
    void load(FileRange source, int length) {
        if (length < 0 || length > source.remaining()) {
            throw PageBytes.shortPage();
        }
        source.readFully(reset(length), 0, length);
    }

    @Override
    void produce(int target) {
        throw new IllegalStateException("every byte is there from the start");
    }
}
