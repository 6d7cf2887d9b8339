/**
 * COPY TO, whatever the format. {@link dev.tufa.adapter.export.Export} cuts a query's rows into blocks that workers
 * encode, and writes them under a hidden name, which becomes the real one only when all has gone well.
 */
@NullMarked
package dev.tufa.adapter.export;

import org.jspecify.annotations.NullMarked;
