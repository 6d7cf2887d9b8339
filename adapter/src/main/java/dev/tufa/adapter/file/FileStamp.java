package dev.tufa.adapter.file;

import java.nio.file.attribute.FileTime;

/** What changes when a file is written to. */
public record FileStamp(long sizeBytes, FileTime modified) {}
