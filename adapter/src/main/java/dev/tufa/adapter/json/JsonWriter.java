package dev.tufa.adapter.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.google.common.primitives.Ints;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.Zone;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;

/** Writes each row as an object on a line of its own, and if asked puts commas and brackets around them. */
final class JsonWriter implements FileWriter {
    private final JsonFactory factory = new JsonFactoryBuilder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .rootValueSeparator((String) null)
            .build();

    private final Schema schema;
    private final boolean asArray;
    private final ZoneId zone;
    private final OutputStream out;
    private boolean hasRows;

    /** A little more than the last block took, so that the next need not grow. */
    private volatile int expectedBytes = 4096;

    JsonWriter(Schema schema, boolean asArray, ZoneId zone, OutputStream out) {
        this.schema = schema;
        this.asArray = asArray;
        this.zone = zone;
        this.out = out;
    }

    @Override
    public int blockRows() {
        return 2048;
    }

    @Override
    public void start() throws IOException {
        if (asArray) {
            out.write('[');
        }
    }

    @Override
    public Block encode(List<MaterializedBatch> batches) {
        ByteArrayOutputStream text = new ByteArrayOutputStream(expectedBytes);
        try (JsonGenerator json = factory.createGenerator(text)) {
            ValueWriter.Members row =
                    new ValueWriter.Members(schema.fields(), json, new ValueFormatter(new Zone(zone)));
            Vector[] scratch = Vector.array(schema.size());
            List<Integer> all = IntStream.range(0, schema.size()).boxed().toList();
            String separator = "\n";
            for (MaterializedBatch batch : batches) {
                Vector[] columns = Vector.readAll(batch, all, scratch);
                for (int i = 0; i < batch.rowCount(); i++) {
                    if (asArray) {
                        json.writeRaw(separator);
                        separator = ",\n";
                    }
                    row.write(columns, i);
                    if (!asArray) {
                        json.writeRaw('\n');
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("writing to memory failed", e);
        }
        expectedBytes = Ints.saturatedCast(text.size() * 9L / 8);
        return () -> {
            if (asArray && hasRows) {
                out.write(',');
            }
            hasRows = true;
            text.writeTo(out);
        };
    }

    @Override
    public void finish() throws IOException {
        if (asArray) {
            out.write("\n]\n".getBytes(StandardCharsets.UTF_8));
        }
    }
}
