package dev.tufa.adapter.fileset;

import com.google.common.collect.ImmutableList;
import dev.tufa.adapter.arrow.ArrowFormat;
import dev.tufa.adapter.csv.CsvFormat;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.json.JsonFormat;
import dev.tufa.adapter.parquet.ParquetFormat;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The file formats that SQL can name. A format's classes are loaded when it is first used. */
public enum Format {
    CSV("csv", "tsv"),
    PARQUET("parquet"),
    JSON("json", "jsonl", "ndjson"),
    ARROW("arrow", "arrows", "feather", "ipc");

    private final ImmutableList<String> extensions;

    Format(String... extensions) {
        this.extensions = ImmutableList.copyOf(extensions);
    }

    /** Returns the code that reads and writes this format. */
    public FileFormat files() {
        return switch (this) {
            case CSV -> new CsvFormat();
            case PARQUET -> new ParquetFormat();
            case JSON -> new JsonFormat();
            case ARROW -> new ArrowFormat();
        };
    }

    /** Returns the usual extension. */
    public String extension() {
        return extensions.get(0);
    }

    /** Whether a file's name ends as those of some format do. */
    public static boolean hasExtension(String path) {
        return find(InputFile.extensionOf(path)) != null;
    }

    /** Finds a format by its name, or by one of its extensions. */
    public static Format named(String name) {
        Format format = find(name);
        if (format == null) {
            throw TufaException.unsupported("the file format " + name);
        }
        return format;
    }

    /** Finds a path's format by its extension. CSV files go by many, so it takes any that is not known. */
    public static Format ofPath(String path) {
        String extension = InputFile.extensionOf(path);
        if (Set.of("xlsx", "xls", "ods", "orc", "avro", "zst", "zip", "bz2", "xz")
                .contains(extension)) {
            throw TufaException.unsupported("the file format ." + extension + " of '" + path + "'");
        }
        return Objects.requireNonNullElse(find(extension), CSV);
    }

    /** Returns options for writing, with what a path's extension adds to them. */
    public FileOptions optionsFor(String path, FileOptions given) {
        return this == ARROW ? ArrowFormat.optionsFor(InputFile.extensionOf(path), given) : given;
    }

    /** As {@link #ofPath}, for reading. A pattern such as {@code sales/**} takes the format of its first file. */
    public static Format ofFiles(String path, Cancellation cancellation) {
        boolean unknown = !hasExtension(path) && Listing.isPattern(path);
        return ofPath(unknown ? Listing.of(List.of(path), cancellation).get(0).path() : path);
    }

    /** Whether a path is to be read or written through gzip, by the option {@code compression} or its extension. */
    public static boolean isGzip(String path, FileOptions options, FileFormat format) {
        boolean named = InputFile.hasGzipName(path);
        if (!format.isText()) {
            if (named) {
                throw TufaException.unsupported("gzip around a file that is not CSV or JSON, such as '" + path + "',");
            }
            return false;
        }
        String compression = options.choice("compression", "auto", "gzip", "none", "uncompressed");
        return compression.equals("auto") ? named : compression.equals("gzip");
    }

    private static @Nullable Format find(String extension) {
        return Stream.of(values())
                .filter(format -> format.extensions.contains(extension.toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElse(null);
    }
}
