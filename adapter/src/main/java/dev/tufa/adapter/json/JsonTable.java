package dev.tufa.adapter.json;

import dev.tufa.adapter.file.FileDescription;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON file read with known types, one split for each range.
 *
 * @param guess what the types rest on, if a scan is to check them
 */
record JsonTable(
        JsonFile file,
        FileDescription description,
        @Nullable JsonGuess guess) implements Table {
    @Override
    public Schema schema() {
        return description.schema();
    }

    @Override
    public Statistics statistics() {
        return Statistics.of(description.estimatedRows());
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        Rules rules =
                JsonOptions.rules(description, guess != null, request.context().zone());
        long rows = description.estimatedRows() / file.rangeCount();
        return IntStream.range(0, file.rangeCount())
                .mapToObj(range -> Split.of(rows, () -> open(range, request, rules)))
                .toList();
    }

    private BatchReader open(int range, ScanRequest request, Rules rules) {
        Records records = file.open(range, request.context().reserve(), request.context()::checkCancelled);
        return new JsonBatches(records, schema(), request, rules, () -> {
            if (guess != null) {
                guess.markChecked(range);
            }
        });
    }
}
