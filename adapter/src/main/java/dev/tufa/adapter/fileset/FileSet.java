package dev.tufa.adapter.fileset;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileStamp;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.ColumnFilter;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Described files that are read as one table.
 *
 * @param paths the paths and patterns that the files were found by
 * @param schema the columns of all the files, then those that come from their paths
 * @param fileColumns how many of them come from the files
 */
public record FileSet(List<String> paths, Format format, Schema schema, int fileColumns, List<Member> members)
        implements TableRef.File {
    /**
     * One file.
     *
     * @param description null if the file could not be described, which matters only if a query needs its rows
     * @param labels the text of each column that comes from the path, by its place, unless it is NULL
     */
    record Member(
            Listing.Entry entry,
            InputFile file,
            @Nullable FileDescription description,
            @Nullable Failure failure,
            Map<Integer, String> labels)
            implements Serializable {
        long estimatedRows() {
            return description == null ? 1 : description.estimatedRows();
        }

        TufaException changed() {
            return new TufaException(
                    SqlState.SERIALIZATION_FAILURE,
                    "file '%s' changed while the statement ran; run it again".formatted(file.name()));
        }
    }

    /** Why a file could not be described. */
    record Failure(SqlState state, String message) implements Serializable {
        TufaException toError() {
            return new TufaException(state, message);
        }
    }

    @Override
    public String name() {
        return paths.size() == 1 ? paths.get(0) : "%s and %d more".formatted(paths.get(0), paths.size() - 1);
    }

    public int fileCount() {
        return members.size();
    }

    public long sizeBytes() {
        return members.stream()
                .mapToLong(member -> member.entry().stamp().sizeBytes())
                .sum();
    }

    /** Returns the set without the files whose labels or missing columns fail a scan's filters. */
    public FileSet matching(List<ColumnFilter> filters, FileContext context) {
        try (QueryScope scope = new QueryScope(context.environment(), Bindings.NONE, context.cancellation())) {
            ScanRequest request =
                    new ScanRequest(List.of(), filters, OptionalLong.empty(), scope.context("files", Profile.OFF));
            return with(members.stream()
                    .filter(member -> new FileScan(this, member, request, context).mayMatch())
                    .toList());
        }
    }

    FileSet with(List<Member> others) {
        return new FileSet(paths, format, schema, fileColumns, List.copyOf(others));
    }

    /** Returns the columns that COPY loads into others: their namesakes if all have one, or else all, by place. */
    public List<Integer> columnsFor(Schema target) {
        List<Integer> namesakes = target.names().stream()
                .map(name -> ColumnUnion.indexOf(schema, name))
                .toList();
        if (!namesakes.contains(-1)) {
            return namesakes;
        }
        List<Integer> places = IntStream.range(0, schema.size()).boxed().toList();
        boolean misplaced =
                IntStream.range(0, target.size()).anyMatch(i -> namesakes.get(i) >= 0 && namesakes.get(i) != i);
        if (schema.size() != target.size() || misplaced) {
            throw new TufaException(
                    SqlState.BAD_FILE_FORMAT,
                    "file '%s' has the columns %s, but COPY needs %s; list the table's columns, or use INSERT ... SELECT"
                            .formatted(name(), schema.names(), target.names()));
        }
        return places;
    }

    /** Lists the files again, and tells whether they are the same and look unchanged, so that a plan still holds. */
    public boolean isCurrent(Cancellation cancellation) {
        try {
            return members.stream().allMatch(member -> member.failure() == null)
                    && Listing.of(paths, cancellation).equals(Lists.transform(members, Member::entry));
        } catch (TufaException unreadable) {
            cancellation.check();
            return false;
        }
    }

    /** Returns the files as a table. None is opened until it is scanned. */
    public Table open(FileContext context) {
        return new FileSetTable(this, context);
    }

    /** Opens one file, if it is still what was described. A text file may have grown, as a log does. */
    Table open(Member member, FileContext context) {
        FileDescription description = member.description();
        if (description == null) {
            throw requireNonNull(member.failure()).toError();
        }
        FileFormat files = format.files();
        FileStamp now = member.file().stamp();
        if (!now.equals(member.entry().stamp())
                && !(files.isText() && now.hasGrownFrom(member.entry().stamp()))) {
            throw member.changed();
        }
        return files.open(member.file(), description, context);
    }
}
