package dev.tufa.adapter.arrow;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.file.Option;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.io.OutputStream;
import java.util.List;

/** Arrow IPC files and streams. A reader tells the two apart by their first bytes. */
public final class ArrowFormat implements FileFormat {
    private static final String TRUNCATE_TIMES = "truncate_times";
    private static final String STREAM = "stream";
    private static final String COMPRESSION = "compression";

    @Override
    public List<Option> readOptions() {
        return List.of(Option.of(TRUNCATE_TIMES, "truncate_times"));
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public FileDescription describe(InputFile file, FileOptions options, FileContext context) {
        IpcTable table = IpcTable.describe(file, options.flag(TRUNCATE_TIMES, false), context.cancellation()::check);
        if (table.schema().size() == 0) {
            throw TufaException.unsupported("file '%s': a table without columns".formatted(file.name()));
        }
        return new FileDescription(table.schema(), table.rowCount(), options, table.untyped());
    }

    @Override
    public Table open(InputFile file, FileDescription description, FileContext context) {
        boolean truncateTimes = description.options().flag(TRUNCATE_TIMES, false);
        return new IpcTable(
                file, description.schema(), description.estimatedRows(), description.untyped(), truncateTimes);
    }

    @Override
    public List<Option> writeOptions() {
        return List.of(Option.of(STREAM), Option.of(COMPRESSION, "codec"));
    }

    /** Makes a stream the default for the extension that Arrow has registered for streams. */
    public static FileOptions optionsFor(String extension, FileOptions given) {
        return extension.equals("arrows") && !given.has(STREAM) ? given.with(STREAM, "true") : given;
    }

    @Override
    public FileWriter writer(Schema columns, FileOptions options, OutputStream out, FileContext context) {
        Codec codec = switch (options.choice(COMPRESSION, "none", "uncompressed", "lz4", "zstd")) {
            case "lz4" -> Codec.LZ4;
            case "zstd" -> Codec.ZSTD;
            default -> Codec.NONE;
        };
        return new IpcWriter(columns, codec, options.flag(STREAM, false), out);
    }
}
