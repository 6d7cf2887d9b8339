package dev.tufa.adapter.parquet;

import static java.util.Objects.requireNonNull;
import static org.apache.parquet.format.Type.BOOLEAN;

import dev.tufa.adapter.file.Damage;
import dev.tufa.adapter.parquet.page.Layout;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.ColumnFilter;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Utf8;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * What the footer promises of a flat column in one row group, with whatever cannot be relied on left out.
 *
 * @param bounds a vector of two values between which all others lie, NaN aside, or null. They need not occur
 * @param nulls how many rows are NULL, or null if that is not known
 */
record ChunkBounds(@Nullable Vector bounds, @Nullable Long nulls, boolean mayHaveNan, long rows) {
    static ChunkBounds of(Footer footer, RowGroup group, Node node) {
        org.apache.parquet.format.Statistics stored = stored(group, node);
        if (stored == null) {
            return new ChunkBounds(null, null, true, group.getNum_rows());
        }
        long nulls = stored.isSetNull_count() ? stored.getNull_count() : -1;
        return new ChunkBounds(
                bounds(footer, (Node.Leaf) node, stored),
                nulls >= 0 && nulls <= group.getNum_rows() ? nulls : null,
                node.type().kind().isFloating() && !(stored.isSetNan_count() && stored.getNan_count() == 0),
                group.getNum_rows());
    }

    /** Whether the footer shows that a column has no value in any row group. */
    static boolean isAllNull(Footer footer, Node column) {
        boolean hasNullType = column instanceof Node.Leaf leaf
                && leaf.element().isSetLogicalType()
                && leaf.element().getLogicalType().isSetUNKNOWN()
                && !leaf.element().isSetConverted_type();
        return hasNullType
                || (column.type().nullable()
                        && footer.metadata().getRow_groups().stream()
                                .noneMatch(group -> of(footer, group, column).mayHaveValues()));
    }

    /** Returns the statistics of a flat column as they were written, if there are any. */
    static org.apache.parquet.format.@Nullable Statistics stored(RowGroup group, Node node) {
        ColumnMetaData chunk = Footer.flatChunk(group, node);
        return chunk == null ? null : chunk.getStatistics();
    }

    private static @Nullable Vector bounds(Footer footer, Node.Leaf leaf, org.apache.parquet.format.Statistics stored) {
        boolean modern = stored.isSetMin_value() && stored.isSetMax_value();
        byte[] min = modern ? stored.getMin_value() : stored.getMin();
        byte[] max = modern ? stored.getMax_value() : stored.getMax();
        if (min == null || max == null || !isOrderedAsValues(footer, leaf, modern)) {
            return null;
        }
        Vector bounds = new Vector(leaf.layout().vectorType());
        try {
            append(min, leaf.layout(), bounds);
            append(max, leaf.layout(), bounds);
            leaf.conversion().apply(bounds);
        } catch (TufaException e) {
            return null; // It is out of the type's range, or text that was cut inside a character.
        }
        Object least = requireNonNull(bounds.value(0));
        Object greatest = requireNonNull(bounds.value(1));
        boolean hasNan = leaf.type().kind().isFloating() && Double.isNaN(((Number) greatest).doubleValue());
        // A NaN as the least value fails this test too, as it is above every number.
        boolean ordered = new ColumnFilter(0, ColumnFilter.Test.LESS_OR_EQUAL, List.of(greatest)).accepts(least);
        return ordered && !hasNan ? bounds : null;
    }

    /**
     * The old pair of fields was always compared as signed, and the new pair means something only under a stated order.
     * parquet-cpp compared the bytes of decimals wrongly until it became Arrow's.
     */
    private static boolean isOrderedAsValues(Footer footer, Node.Leaf leaf, boolean modern) {
        FileMetaData metadata = footer.metadata();
        if (!LeafTypes.hasKnownOrder(leaf.element())) {
            return false;
        } else if (modern && leaf.index() < metadata.getColumn_ordersSize()) {
            boolean isOldCpp = String.valueOf(metadata.getCreated_by()).startsWith("parquet-cpp version");
            return metadata.getColumn_orders().get(leaf.index()).isSet()
                    && !(isOldCpp && leaf.layout().isBytes() && leaf.type().kind() == Kind.DECIMAL);
        }
        return !leaf.layout().isBytes() && !LeafTypes.isUnsigned(leaf.element());
    }

    private static void append(byte[] value, Layout layout, Vector bounds) {
        int width = layout.storage() == BOOLEAN ? 1 : layout.width();
        if (width > 0 && value.length != width) {
            throw Damage.of("a statistic has the wrong length");
        } else if (layout.isBytes()) {
            bounds.appendText(value, 0, value.length);
        } else {
            int excess = Long.SIZE - 8 * width;
            bounds.appendWord(Utf8.paddedWord(value, 0) << excess >> excess);
        }
    }

    private boolean mayHaveNulls() {
        return nulls == null || nulls > 0;
    }

    private boolean mayHaveValues() {
        return nulls == null || nulls < rows;
    }

    /** Returns false if no row passes a filter. */
    boolean mayPass(ColumnFilter filter) {
        if (filter.test() == ColumnFilter.Test.IS_NULL) {
            return mayHaveNulls();
        } else if (bounds == null) {
            return mayHaveValues();
        }
        return filter.mayAccept(requireNonNull(bounds.value(0)), requireNonNull(bounds.value(1)))
                || (mayHaveNan && filter.accepts(Double.NaN));
    }

    /** Returns false if no row has a word in a range. */
    boolean mayContain(ColumnRange range) {
        if (range.orNull() && mayHaveNulls()) {
            return true;
        } else if (bounds == null) {
            return mayHaveValues();
        }
        return !bounds.type().kind().isExactWord()
                || bounds.highs() != null
                || (range.low() <= bounds.max() && range.high() >= bounds.min());
    }
}
