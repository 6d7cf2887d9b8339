package dev.tufa.adapter.export;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.adapter.file.Option;
import dev.tufa.adapter.fileset.FileRequest;
import dev.tufa.adapter.fileset.Format;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.IoErrors;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A checked request to write rows to a file, or to a folder of partitions. It can be run many times. */
public final class Export {
    private static final Option PARTITION_BY = Option.of("partition_by");
    private static final Option WRITE_PARTITION_COLUMNS = Option.of("write_partition_columns");
    private static final Option OVERWRITE = Option.of("overwrite");
    private static final Option COMPRESSION = Option.of("compression");

    private final String path;
    private final Format format;
    private final FileOptions options;
    private final Schema columns;
    private final List<Integer> keys;
    private final List<Integer> written;
    private final boolean gzip;
    private final boolean overwrite;

    /** Checks the options and the types, and touches no file. */
    public Export(FileRequest request, Schema columns, FileContext context) {
        FileFormat files = request.format().files();
        List<Option> known = new ArrayList<>(files.writeOptions());
        known.addAll(List.of(PARTITION_BY, WRITE_PARTITION_COLUMNS, OVERWRITE));
        if (files.isText()) {
            known.add(COMPRESSION);
        }
        FileOptions given = FileOptions.parse(request.options(), known, "writing " + request.format());
        this.path = request.paths().get(0);
        this.format = request.format();
        this.options = format.optionsFor(path, given.only(files.writeOptions()));
        this.columns = columns;
        this.keys = given.list(PARTITION_BY.name()).stream()
                .map(this::key)
                .distinct()
                .toList();
        boolean keepKeys = given.flag(WRITE_PARTITION_COLUMNS.name(), false);
        this.written = IntStream.range(0, columns.size())
                .filter(column -> keepKeys || !keys.contains(column))
                .boxed()
                .toList();
        this.gzip = Format.isGzip(path, given, files);
        this.overwrite = given.flag(OVERWRITE.name(), keys.isEmpty());
        if (written.isEmpty()) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "PARTITION_BY leaves no column for the files; add one, or give WRITE_PARTITION_COLUMNS");
        }
        newWriter(OutputStream.nullOutputStream(), context);
    }

    private int key(String name) {
        int[] namesakes = IntStream.range(0, columns.size())
                .filter(column -> columns.name(column).equalsIgnoreCase(name))
                .toArray();
        if (namesakes.length != 1) {
            throw new TufaException(
                    namesakes.length == 0 ? SqlState.UNDEFINED_COLUMN : SqlState.AMBIGUOUS_COLUMN,
                    "PARTITION_BY needs exactly one column \"%s\" among %s".formatted(name, columns.names()));
        }
        Type type = columns.type(namesakes[0]);
        if (!Partitions.canName(type)) {
            throw new TufaException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "PARTITION_BY a column of type %s is not supported; cast \"%s\" to VARCHAR"
                            .formatted(type.sqlName(), name));
        }
        return namesakes[0];
    }

    /** Returns the partition columns. Rows must come sorted by them, so that few files are open at a time. */
    public List<Integer> sortColumns() {
        return keys;
    }

    /**
     * Writes rows, and returns how many.
     *
     * @param lastCheck runs when all is written and nothing shows yet; if it throws, nothing ever will
     */
    public long run(BatchReader rows, FileContext context, Runnable lastCheck) {
        try (Destination destination =
                        keys.isEmpty() ? new StagedFile(path, overwrite) : new StagedFolder(path, overwrite);
                Blocks blocks = new Blocks(context)) {
            long count = keys.isEmpty()
                    ? writeWhole(rows, destination, blocks, context)
                    : writePartitions(rows, destination, blocks, context);
            blocks.finish();
            context.cancellation().check();
            lastCheck.run();
            destination.publish();
            return count;
        } catch (IOException e) {
            throw failure(e);
        } catch (UncheckedIOException e) {
            throw failure(requireNonNull(e.getCause()));
        }
    }

    private long writeWhole(BatchReader rows, Destination destination, Blocks blocks, FileContext context) {
        blocks.begin(new OutputFile(destination::staging, gzip, out -> newWriter(out, context), context));
        return forEachBatch(rows, batch -> blocks.add(batch, written, batch.selection()));
    }

    private long writePartitions(BatchReader rows, Destination destination, Blocks blocks, FileContext context) {
        Partitions partitions = new Partitions(columns, keys, context.zone());
        String fileName = "data_0." + format.extension() + (gzip ? ".gz" : "");
        return forEachBatch(
                rows,
                batch -> partitions.divide(
                        batch,
                        partition -> blocks.begin(new OutputFile(
                                () -> partition
                                        .makeFolder(destination.staging())
                                        .resolve(fileName),
                                gzip,
                                out -> newWriter(out, context),
                                context)),
                        run -> blocks.add(batch, written, run)));
    }

    private static long forEachBatch(BatchReader rows, Consumer<MaterializedBatch> action) {
        long count = 0;
        for (MaterializedBatch next = rows.next(); next != null; next = rows.next()) {
            try (MaterializedBatch batch = next) {
                action.accept(batch);
                count += batch.rowCount();
            }
        }
        return count;
    }

    private FileWriter newWriter(OutputStream out, FileContext context) {
        return format.files().writer(columns.select(written), options, out, context);
    }

    private TufaException failure(IOException cause) {
        return new TufaException(
                IoErrors.state(cause), "cannot write '%s': %s".formatted(path, IoErrors.cause(cause)), cause);
    }
}
