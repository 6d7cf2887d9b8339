package dev.tufa.exec.error;

import java.io.Serializable;

/** A line and column of a statement's text, both counted from 1. */
public record Place(int line, int column) implements Serializable {
    /** Returns the error with this place in front of its message. */
    public TufaException locate(TufaException error) {
        String prefix = "line " + line + ", column " + column + ": ";
        return new TufaException(error.state(), prefix + error.getMessage(), error.getCause());
    }
}
