package dev.tufa.exec.backend;

import org.apache.arrow.memory.ArrowBuf;

/** A part of a column that lies in one Arrow buffer. */
interface ArrowBacked {
    ArrowBuf buffer();
}
