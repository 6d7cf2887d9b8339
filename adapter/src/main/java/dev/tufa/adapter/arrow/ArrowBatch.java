package dev.tufa.adapter.arrow;

import java.util.List;

/**
 * A record batch as Arrow lays it out: the arrays of all its fields and their buffers, each parent before its children.
 *
 * @param variadicCounts for each array of a view type, how many data buffers it has
 */
public record ArrowBatch(long rowCount, List<Node> nodes, List<ArrowBuffer> buffers, List<Long> variadicCounts) {
    /** The size of one array. Without NULLs, its validity buffer may be empty. */
    public record Node(long length, long nullCount) {}
}
