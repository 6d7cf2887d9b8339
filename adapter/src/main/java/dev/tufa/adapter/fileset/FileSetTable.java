package dev.tufa.adapter.fileset;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Scans the files of a set in their order, leaving unopened those whose labels the filters rule out. */
record FileSetTable(FileSet set, FileContext context) implements Table {
    private static final long SMALL_FILE_BYTES = 1 << 20;

    /** With this many units of work for each thread, dividing them further gains nothing. */
    private static final int UNITS_PER_THREAD = 32;

    @Override
    public Schema schema() {
        return set.schema();
    }

    @Override
    public Statistics statistics() {
        return FileSetStatistics.of(set, context);
    }

    /** Large files are opened at once, to be divided among the workers. Small ones are opened when their turn comes. */
    @Override
    public List<Split> splits(ScanRequest request) {
        List<FileScan> scans = set.members().stream()
                .filter(member -> !ColumnUnion.isEmpty(member) || member.failure() != null)
                .map(member -> new FileScan(set, member, request, context))
                .filter(FileScan::mayMatch)
                .toList();
        int units = UNITS_PER_THREAD * request.context().threads();
        long totalBytes = scans.stream().mapToLong(FileScan::sizeBytes).sum();
        long smallBytes =
                scans.size() <= request.context().threads() ? 0 : Math.max(SMALL_FILE_BYTES, totalBytes / units);
        List<FileScan> large =
                scans.stream().filter(scan -> scan.sizeBytes() >= smallBytes).toList();
        Map<FileScan, List<Split>> divided = new ConcurrentHashMap<>();
        request.context()
                .parallel(
                        large.size(),
                        index -> divided.put(large.get(index), large.get(index).splits()));

        List<Split> splits = new ArrayList<>();
        SmallFiles group = null;
        for (FileScan scan : scans) {
            List<Split> own = divided.get(scan);
            if (own != null) {
                splits.addAll(own);
                group = null;
            } else if (group != null
                    && group.hasRoom(scans.size() / units, request.context().splitRows() - scan.estimatedRows())) {
                group.add(scan);
            } else {
                group = new SmallFiles(scan);
                splits.add(group);
            }
        }
        return splits;
    }
}
