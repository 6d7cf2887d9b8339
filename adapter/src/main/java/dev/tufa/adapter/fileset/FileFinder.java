package dev.tufa.adapter.fileset;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.collect.Lists;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileStamp;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.file.Option;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists and describes the files that statements name, and remembers the descriptions for one database. Thread-safe. */
public final class FileFinder {
    private static final Option COMPRESSION = Option.of("compression");
    private static final Option FILENAME = Option.of("filename");

    private record Key(InputFile file, FileStamp stamp, Format format, FileOptions options) {}

    private final Cache<Key, FileDescription> descriptions = FileDescription.newCache();

    /**
     * Finds files. The caller has checked that the statement may read them.
     *
     * @param target the columns that COPY loads, or null for a query
     */
    public FileSet find(FileRequest request, @Nullable Schema target, FileContext context) {
        FileFormat format = request.format().files();
        FileOptions options = parseOptions(request, format);
        FileOptions given = options.only(format.readOptions());
        List<Listing.Entry> entries = Listing.of(request.paths(), context.cancellation());
        Labels labels = Labels.ofFolders(entries, options, context);
        if (target != null) {
            labels.keepWithin(options.has(Labels.PARTITIONING.name()) || isSeveral(request) ? target : Schema.of());
        }
        Schema inFile = target == null ? null : labels.removeFrom(target);
        List<InputFile> files =
                entries.stream().map(entry -> input(entry, options, format)).toList();
        IntFunction<FileDescription> describe = index -> inFile != null
                ? format.describeFor(inFile, files.get(index), given, context)
                : describe(new Key(files.get(index), entries.get(index).stamp(), request.format(), given), context);
        List<FileSet.Member> members = describeAll(entries, files, describe, !labels.isEmpty(), context);

        ColumnUnion union = new ColumnUnion(format, members, options);
        Schema own = union.schema();
        addFileName(labels, options, entries, own);
        Schema schema = labels.addTo(own);
        return new FileSet(
                request.paths(), request.format(), schema, own.size(), labels.label(union.members(), schema));
    }

    private static boolean isSeveral(FileRequest request) {
        return request.paths().size() > 1 || Listing.isPattern(request.paths().get(0));
    }

    private static FileOptions parseOptions(FileRequest request, FileFormat format) {
        List<Option> known = new ArrayList<>(format.readOptions());
        known.addAll(List.of(FILENAME, ColumnUnion.BY_NAME, Labels.PARTITIONING, Labels.TYPES, Labels.AUTOCAST));
        if (format.isText()) {
            known.add(COMPRESSION);
        }
        return FileOptions.parse(request.options(), known, "reading " + request.format());
    }

    private static InputFile input(Listing.Entry entry, FileOptions options, FileFormat format) {
        return new InputFile(entry.path(), Format.isGzip(entry.path(), options, format));
    }

    /** A text file's description may be a guess, which is not kept here. */
    private FileDescription describe(Key key, FileContext context) {
        if (key.format().files().isText()) {
            return key.format().files().describe(key.file(), key.options(), context);
        }
        FileDescription description = descriptions.getIfPresent(key);
        if (description == null) {
            description = key.format().files().describe(key.file(), key.options(), context);
            descriptions.put(key, description);
        }
        return description;
    }

    /** Where files can be pruned, one that cannot be read fails only the queries that need it. */
    private static List<FileSet.Member> describeAll(
            List<Listing.Entry> entries,
            List<InputFile> files,
            IntFunction<FileDescription> describe,
            boolean prunable,
            FileContext context) {
        FileSet.Member[] members = new FileSet.Member[entries.size()];
        context.parallel(members.length, index -> {
            context.cancellation().check();
            FileDescription description = null;
            FileSet.Failure failure = null;
            try {
                description = describe.apply(index);
            } catch (TufaException e) {
                if (!prunable || e.state() == SqlState.QUERY_CANCELED) {
                    throw e;
                }
                failure = new FileSet.Failure(e.state(), requireNonNull(e.getMessage()));
            }
            members[index] = new FileSet.Member(entries.get(index), files.get(index), description, failure, Map.of());
        });
        if (Stream.of(members).allMatch(member -> member.failure() != null)) {
            throw requireNonNull(members[0].failure()).toError();
        }
        return List.of(members);
    }

    /** The option is true, false, or the name that the column is to have. */
    private static void addFileName(Labels labels, FileOptions options, List<Listing.Entry> entries, Schema columns) {
        String name = options.text(FILENAME.name(), "false");
        if (Set.of("true", "false", "on", "off", "1", "0").contains(name.toLowerCase(Locale.ROOT))) {
            if (!options.flag(FILENAME.name(), false)) {
                return;
            }
            name = FILENAME.name();
        }
        if (name.isEmpty() || ColumnUnion.indexOf(labels.addTo(columns), name) >= 0) {
            throw new TufaException(
                    SqlState.DUPLICATE_COLUMN,
                    "the column of file names cannot be called \"%s\"; give another name, as in filename = 'source'"
                            .formatted(name));
        }
        labels.add(new Field(name, Type.VARCHAR), Lists.transform(entries, Listing.Entry::path));
    }
}
