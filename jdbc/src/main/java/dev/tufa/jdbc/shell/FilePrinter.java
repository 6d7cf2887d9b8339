package dev.tufa.jdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.adapter.csv.CsvFormat;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.adapter.json.JsonFormat;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.session.Printing;
import dev.tufa.planner.session.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Prints CSV or JSON just as {@code COPY TO} writes it, except that no value may command a terminal. */
final class FilePrinter implements Printer {
    private final OutputStream out;
    private final ByteArrayOutputStream forTerminal = new ByteArrayOutputStream();
    private final FileWriter writer;

    private FilePrinter(
            FileFormat format, FileOptions options, Schema schema, Session session, OutputStream out, boolean shown)
            throws IOException {
        this.out = out;
        this.writer = format.writer(schema, options, shown ? forTerminal : out, Printing.contextOf(session));
        writer.start();
    }

    static Printer csv(Schema schema, Session session, OutputStream out, boolean shown) throws IOException {
        return new FilePrinter(new CsvFormat(), FileOptions.NONE, schema, session, out, shown);
    }

    static Printer json(Schema schema, Session session, OutputStream out, boolean shown) throws IOException {
        return new FilePrinter(new JsonFormat(), FileOptions.NONE.with("array", "true"), schema, session, out, shown);
    }

    @Override
    public void add(MaterializedBatch batch) throws IOException {
        writer.encode(List.of(batch)).write();
        show();
    }

    @Override
    public void finish() throws IOException {
        writer.finish();
        show();
    }

    private void show() throws IOException {
        out.write(Cells.harmless(forTerminal.toString(UTF_8)).getBytes(UTF_8));
        forTerminal.reset();
    }
}
