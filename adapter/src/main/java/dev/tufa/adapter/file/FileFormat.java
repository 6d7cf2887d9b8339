package dev.tufa.adapter.file;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.OutputStream;
import java.util.List;

/**
 * One kind of file, one file at a time. Patterns, partition folders, matching columns across files and safe writing are
 * built on this. A format holds no state, and any thread may call it.
 */
public interface FileFormat {
    /** Returns the options that users may give for reading. Any other is refused before the format is called. */
    List<Option> readOptions();

    /** Whether the file holds text that is parsed, so that {@link #open} can read a column as any type. */
    boolean isText();

    /** Finds a file's columns, and settles every option that was left to detection. */
    FileDescription describe(InputFile file, FileOptions options, FileContext context);

    /**
     * Describes a file that COPY loads into the given columns. A text format returns exactly those. Any other returns
     * its own, which the caller matches and casts.
     */
    default FileDescription describeFor(Schema columns, InputFile file, FileOptions options, FileContext context) {
        return describe(file, options, context);
    }

    /** Returns a described column's type, with {@link Unseen} for each part of it where the file holds no value. */
    default Type seenType(FileDescription description, int column) {
        Type type = description.schema().type(column);
        return description.untyped().contains(column) && type.equals(Type.VARCHAR) ? Unseen.VALUE : type;
    }

    /**
     * Returns a described file as a table. It holds no file open: only its readers do.
     *
     * @param description as this format gave it, except that a text format may find the types widened, to suit other
     *     files that are read with this one
     */
    Table open(InputFile file, FileDescription description, FileContext context);

    /** Returns the options that users may give for writing. */
    default List<Option> writeOptions() {
        return List.of();
    }

    /**
     * Returns a writer of one file. It refuses here any option or type that it cannot write, and writes nothing yet.
     *
     * @param out buffered, and closed by the caller
     */
    default FileWriter writer(Schema columns, FileOptions options, OutputStream out, FileContext context) {
        throw TufaException.unsupported("writing this file format");
    }
}
