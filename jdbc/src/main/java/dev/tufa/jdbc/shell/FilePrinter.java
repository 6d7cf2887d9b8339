package dev.tufa.jdbc.shell;

import dev.tufa.adapter.csv.CsvFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.adapter.json.JsonFormat;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.session.Printing;
import dev.tufa.planner.session.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Prints CSV or JSON just as {@code COPY TO} writes it. */
final class FilePrinter implements Printer {
    private final FileWriter writer;

    private FilePrinter(FileWriter writer) throws IOException {
        this.writer = writer;
        writer.start();
    }

    static Printer csv(Schema schema, Session session, OutputStream out) throws IOException {
        return new FilePrinter(new CsvFormat().writer(schema, FileOptions.NONE, out, Printing.contextOf(session)));
    }

    static Printer json(Schema schema, Session session, OutputStream out) throws IOException {
        FileOptions asArray = FileOptions.NONE.with("array", "true");
        return new FilePrinter(new JsonFormat().writer(schema, asArray, out, Printing.contextOf(session)));
    }

    @Override
    public void add(MaterializedBatch batch) throws IOException {
        writer.encode(List.of(batch)).write();
    }

    @Override
    public void finish() throws IOException {
        writer.finish();
    }
}
