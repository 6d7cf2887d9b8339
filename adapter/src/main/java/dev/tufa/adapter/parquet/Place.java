package dev.tufa.adapter.parquet;

import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.error.TufaException;

/** A file, or a part of one, as an error names it. */
record Place(String description) {
    static Place of(InputFile file) {
        return new Place("Parquet file '" + file.name() + "'");
    }

    Place column(String name) {
        return new Place(description + ", column \"" + name + "\"");
    }

    /** Takes a row that is counted from 0 in the file, and names it counted from 1. */
    Place row(long row) {
        return new Place(description + ", row " + (row + 1));
    }

    /** Adds this place to an error, unless that is of a kind that names its file itself or has nothing to do with one. */
    TufaException blame(TufaException error) {
        return switch (error.state()) {
            case IO_ERROR, UNDEFINED_FILE, QUERY_CANCELED -> error;
            case DATA_CORRUPTED ->
                new TufaException(
                        error.state(),
                        description + " is corrupt: " + error.getMessage() + "; copy or write the file again",
                        error);
            default -> new TufaException(error.state(), description + ": " + error.getMessage(), error);
        };
    }
}
