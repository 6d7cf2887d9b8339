package dev.tufa.adapter.fileset;

import com.google.common.collect.Maps;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates a set of files from their row counts, their labels, and the first and last file's own statistics. */
final class FileSetStatistics {
    private FileSetStatistics() {}

    static Statistics of(FileSet set, FileContext context) {
        long rows =
                set.members().stream().mapToLong(FileSet.Member::estimatedRows).sum();
        List<FileSet.Member> filled = set.members().stream()
                .filter(member -> member.description() != null && member.estimatedRows() > 0)
                .toList();
        Map<Integer, Statistics.OfColumn> columns = new HashMap<>();
        if (filled.size() == 1) {
            columns.putAll(own(set, filled.get(0), context));
        } else if (filled.size() > 1) {
            Map<Integer, Statistics.OfColumn> last = own(set, filled.get(filled.size() - 1), context);
            double growth = (double) rows / filled.get(0).estimatedRows();
            own(set, filled.get(0), context).forEach((column, first) -> {
                Statistics.OfColumn other = last.get(column);
                if (other != null) {
                    columns.put(column, extend(first, other, growth));
                }
            });
        }
        for (int column = set.fileColumns(); column < set.schema().size(); column++) {
            int label = column;
            long distinct = set.members().stream()
                    .map(member -> member.labels().get(label))
                    .distinct()
                    .count();
            columns.put(column, new Statistics.OfColumn(null, null, distinct, null));
        }
        return new Statistics(rows, columns);
    }

    /** Returns what one file knows of the columns that it has in the set's place and type. */
    private static Map<Integer, Statistics.OfColumn> own(FileSet set, FileSet.Member member, FileContext context) {
        Table table = set.open(member, context);
        return Maps.filterKeys(
                table.statistics().columns(),
                column -> column < set.fileColumns()
                        && set.schema()
                                .fields()
                                .get(column)
                                .equals(table.schema().fields().get(column)));
    }

    /** Where the first and last file have no value in common, each file is taken to add values of its own. */
    private static Statistics.OfColumn extend(Statistics.OfColumn first, Statistics.OfColumn last, double growth) {
        boolean apart = isBelow(first.max(), last.min()) || isBelow(last.max(), first.min());
        Long distinct = first.distinct();
        Long nulls = first.nulls();
        return new Statistics.OfColumn(
                isBelow(last.min(), first.min()) ? last.min() : first.min(),
                isBelow(first.max(), last.max()) ? last.max() : first.max(),
                distinct == null ? null : (long) (distinct * (apart ? growth : 1)),
                nulls == null ? null : (long) (nulls * growth));
    }

    @SuppressWarnings("unchecked") // Both are values of one type.
    private static boolean isBelow(@Nullable Object left, @Nullable Object right) {
        return left instanceof Comparable<?> && right != null && ((Comparable<Object>) left).compareTo(right) < 0;
    }
}
