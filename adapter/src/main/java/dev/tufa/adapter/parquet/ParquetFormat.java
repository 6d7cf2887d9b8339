package dev.tufa.adapter.parquet;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.file.Option;
import dev.tufa.adapter.parquet.write.ParquetWriter;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Parquet files. */
public final class ParquetFormat implements FileFormat {
    @Override
    public List<Option> readOptions() {
        return List.of(Option.of(ReadOptions.BINARY_AS_STRING), Option.of(ReadOptions.TRUNCATE_TIMES));
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public FileDescription describe(InputFile file, FileOptions options, FileContext context) {
        Footer footer =
                Footer.read(file, ReadOptions.of(options), context.environment().memory());
        List<Node> columns = footer.schema().columns();
        Set<Integer> untyped = IntStream.range(0, columns.size())
                .filter(column -> ChunkBounds.isAllNull(footer, columns.get(column)))
                .boxed()
                .collect(Collectors.toSet());
        return new FileDescription(footer.schema().schema(), footer.rows(), options, untyped);
    }

    @Override
    public Table open(InputFile file, FileDescription description, FileContext context) {
        MemoryPool memory = context.environment().memory();
        Footer footer = Footer.read(file, ReadOptions.of(description.options()), memory);
        if (!footer.schema().schema().equals(description.schema())) {
            throw Footer.changed(file);
        }
        return new ParquetTable(footer, memory);
    }

    @Override
    public List<Option> writeOptions() {
        return ParquetWriter.OPTIONS;
    }

    @Override
    public FileWriter writer(Schema columns, FileOptions options, OutputStream out, FileContext context) {
        return new ParquetWriter(columns, options, out, context);
    }
}
