package dev.tufa.adapter.parquet;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;

/**
 * Some consecutive rows of a row group.
 *
 * @param groupStart the number in the file of the group's first row
 * @param skipped how many of the group's rows come before these
 */
record Portion(Footer footer, RowGroup group, long groupStart, long skipped, long rows) {
    List<Portion> divide(int parts) {
        long each = rows / parts;
        return IntStream.range(0, parts)
                .mapToObj(part -> new Portion(
                        footer, group, groupStart, skipped + part * each, part < parts - 1 ? each : rows - part * each))
                .toList();
    }
}
