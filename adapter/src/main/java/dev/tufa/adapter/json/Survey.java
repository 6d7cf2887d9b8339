package dev.tufa.adapter.json;

import com.google.common.collect.Lists;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads records to learn their shape: those of one range, the first of a file, or all. */
final class Survey {
    /** The column of a file whose records are not objects with a modest set of keys. */
    private static final String ONLY_COLUMN = "json";

    private static final int GZIP_RATIO = 6;

    private final JsonFile file;
    private final Shape shape = new Shape();
    private long rowCount;

    /** Where reading stopped, which after a failure is at the record that failed. */
    private long offset;

    private boolean isComplete;
    private @Nullable TufaException failure;

    /** Whether the file may be valid in another layout, although it failed in this one. */
    private boolean mayFitOther;

    Survey(JsonFile file) {
        this.file = file;
    }

    /** Surveys a file in each layout until one fits. If none does, it throws the error of the one that fitted best. */
    static Survey inFirstFitting(List<Layout> layouts, java.util.function.Function<Layout, Survey> attempt) {
        Survey best = attempt.apply(layouts.get(0));
        Survey last = best;
        for (int i = 1; i < layouts.size() && last.failure != null && last.mayFitOther; i++) {
            last = attempt.apply(layouts.get(i));
            if (last.failure == null || best.rowCount == 0 || last.offset > best.offset) {
                best = last;
            }
        }
        if (best.failure != null) {
            throw best.failure;
        }
        return best;
    }

    /** Takes in the records of a range, or as many as lie before an offset. */
    Survey read(int range, long limit, FileContext context) {
        Reservation memory = new Reservation(context.environment().memory(), "reading JSON", false, change -> {});
        isComplete = false;
        try (Records records = file.open(range, memory, context.cancellation()::check)) {
            int step = context.tuning().batchRows();
            while (!isComplete && failure == null && offset < limit) {
                try {
                    int count = records.next(step, (start, index) -> shape.add(records.scanner(), start));
                    rowCount += count;
                    isComplete = count == 0;
                } catch (TufaException e) {
                    if (e.state() == SqlState.QUERY_CANCELED) {
                        throw e;
                    }
                    failure = e;
                    rowCount += records.visitedCount();
                    mayFitOther = e.state() == SqlState.BAD_FILE_FORMAT && !records.isWithinArray();
                }
                offset = records.offset();
            }
        }
        return this;
    }

    /** Takes in whole ranges, in parallel, up to the first that fails. */
    Survey readAll(List<Integer> ranges, FileContext context) {
        // One share for each thread bounds the shapes that wait to be merged.
        List<List<Integer>> shares = Lists.partition(
                ranges, Math.max(0, ranges.size() - 1) / context.environment().threads() + 1);
        Survey[] parts = new Survey[shares.size()];
        context.parallel(parts.length, share -> {
            parts[share] = new Survey(file);
            shares.get(share).forEach(range -> parts[share].read(range, Long.MAX_VALUE, context));
        });
        for (int share = 0; share < parts.length && failure == null; share++) {
            add(parts[share]);
        }
        isComplete = true;
        return this;
    }

    Survey add(Survey later) {
        shape.addAll(later.shape);
        rowCount += later.rowCount;
        offset = later.offset;
        failure = later.failure;
        mayFitOther = later.mayFitOther;
        return this;
    }

    JsonFile file() {
        return file;
    }

    boolean isComplete() {
        return isComplete;
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Whether reading other records as the types found here would notice any that should change them. */
    boolean isCheckable() {
        return shape.isCheckable();
    }

    long estimatedRows() {
        double bytes = (double) file.sizeBytes() * (file.input().gzip() ? GZIP_RATIO : 1);
        return isComplete ? rowCount : Math.max(rowCount, (long) (bytes / (double) offset * (double) rowCount));
    }

    /** Describes the file as having the columns that the user gave. */
    FileDescription describe(Schema columns, FileOptions given) {
        Hints hints = new Hints(file.layout(), true, true, Map.of(), Set.of());
        return new FileDescription(columns, estimatedRows(), given, Set.of(), hints);
    }

    FileDescription describe(FileOptions given) {
        Hints hints = new Hints(file.layout(), false, shape.hasFields(), new HashMap<>(), new HashSet<>());
        List<Field> columns = shape.hasFields()
                ? shape.fields("", hints)
                : List.of(new Field(ONLY_COLUMN, shape.type(ONLY_COLUMN, hints)));
        Set<Integer> untyped = new HashSet<>();
        for (int column = 0; column < columns.size(); column++) {
            Field field = columns.get(column);
            if (field.type().kind() == Kind.VARCHAR && hints.unseen().contains(Hints.field("", field.name()))) {
                untyped.add(column);
            }
        }
        return new FileDescription(new Schema(columns), estimatedRows(), given, untyped, hints);
    }
}
