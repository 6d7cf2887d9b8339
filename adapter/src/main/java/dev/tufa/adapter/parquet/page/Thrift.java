package dev.tufa.adapter.parquet.page;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.memory.HeapSizes;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TList;
import shaded.parquet.org.apache.thrift.protocol.TMap;
import shaded.parquet.org.apache.thrift.protocol.TStruct;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Reads the format's Thrift structures within bounds. Left to itself, the library sizes lists and strings by the
 * lengths that a file claims, and recurses as deep as the file says.
 */
public final class Thrift {
    private static final int MAX_DEPTH = 64;
    /** Parsed structures take many times the room of their bytes, and are not reserved. */
    public static final long MAX_BYTES = HeapSizes.MAX_SAFE_ARRAY_BYTES / 8;

    private Thrift() {}

    /**
     * Fills a structure from the start of a range.
     *
     * @param what the structure's name in a message
     */
    public static <T extends TBase<?, ?>> T read(T structure, FileRange source, String what) {
        try {
            structure.read(new Protocol(new Transport(source), Math.min(MAX_BYTES, source.remaining())));
            return structure;
        } catch (TException | RuntimeException e) {
            throw Damage.of(what + " is malformed", e);
        }
    }

    private static final class Protocol extends TCompactProtocol {
        private int depth;

        Protocol(Transport transport, long mostBytes) {
            super(transport, mostBytes, mostBytes);
        }

        private void descend() throws TException {
            if (++depth > MAX_DEPTH) {
                throw new TException("nested too deeply");
            }
        }

        @Override
        public TStruct readStructBegin() throws TException {
            descend();
            return super.readStructBegin();
        }

        @Override
        public void readStructEnd() throws TException {
            depth--;
            super.readStructEnd();
        }

        /** A set begins here too. */
        @Override
        public TList readListBegin() throws TException {
            descend();
            return super.readListBegin();
        }

        @Override
        public void readListEnd() {
            depth--;
        }

        @Override
        public void readSetEnd() {
            depth--;
        }

        @Override
        public TMap readMapBegin() throws TException {
            descend();
            return super.readMapBegin();
        }

        @Override
        public void readMapEnd() {
            depth--;
        }
    }

    private static final class Transport extends TTransport {
        private final FileRange source;
        private final long end;

        Transport(FileRange source) {
            this.source = source;
            this.end = source.offset() + Math.min(MAX_BYTES, source.remaining());
        }

        @Override
        public int readAll(byte[] target, int at, int length) throws TTransportException {
            checkReadBytesAvailable(length);
            if (length == 1) {
                target[at] = (byte) source.read();
            } else {
                source.readFully(target, at, length);
            }
            return length;
        }

        @Override
        public int read(byte[] target, int at, int length) throws TTransportException {
            return readAll(target, at, length);
        }

        @Override
        public void checkReadBytesAvailable(long length) throws TTransportException {
            if (length > end - source.offset()) {
                throw new TTransportException(TTransportException.END_OF_FILE);
            }
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void write(byte[] bytes, int at, int length) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void open() {}

        @Override
        public void close() {}

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}
    }
}
