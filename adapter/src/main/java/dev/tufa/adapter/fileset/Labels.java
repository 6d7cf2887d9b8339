package dev.tufa.adapter.fileset;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.Option;
import dev.tufa.adapter.text.Notation;
import dev.tufa.adapter.text.Reading;
import dev.tufa.adapter.text.ValueReader;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueFormatter;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns that come from the paths of files: Hive partition folders such as {@code year=2024}, and the name. */
final class Labels {
    static final Option PARTITIONING = Option.of("hive_partitioning");
    static final Option TYPES = Option.of("hive_types");
    static final Option AUTOCAST = Option.of("hive_types_autocast");

    private static final List<Type> DETECTED = List.of(Type.BIGINT, Type.DATE, Type.TIMESTAMP, Type.BOOLEAN);

    /** A column, and its text for each file. */
    private record Label(Field field, List<? extends @Nullable String> texts) {}

    private final List<Label> labels = new ArrayList<>();

    /** Finds the partition columns. Unless they are asked for, there are none if the files disagree on their names. */
    static Labels ofFolders(List<Listing.Entry> entries, FileOptions options, FileContext context) {
        Labels labels = new Labels();
        if (!options.flag(PARTITIONING.name(), true)) {
            return labels;
        }
        List<Map<String, @Nullable String>> folders =
                entries.stream().map(entry -> keysOf(entry.path())).toList();
        Set<String> names = folders.get(0).keySet();
        for (int file = 1; file < folders.size(); file++) {
            if (names.equals(folders.get(file).keySet())) {
                continue;
            } else if (!options.has(PARTITIONING.name()) && !options.has(TYPES.name())) {
                return labels;
            }
            throw new TufaException(
                    SqlState.BAD_FILE_FORMAT,
                    "'%s' and '%s' have different partition folders; narrow the pattern"
                            .formatted(entries.get(0).path(), entries.get(file).path()));
        }
        Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        given.putAll(options.entries(TYPES.name()));
        for (String name : names) {
            List<@Nullable String> texts = new ArrayList<>();
            folders.forEach(keys -> texts.add(keys.get(name)));
            String type = given.remove(name);
            Type detected = options.flag(AUTOCAST.name(), true) ? detect(texts) : Type.VARCHAR;
            labels.add(new Field(name, type != null ? context.types().apply(type) : detected), texts);
        }
        if (!given.isEmpty()) {
            throw FileOptions.invalid(TYPES.name(), "about the partition columns " + names, given.keySet());
        }
        return labels;
    }

    /** Of two folders with one key, the inner counts. */
    private static Map<String, @Nullable String> keysOf(String path) {
        Map<String, @Nullable String> keys = new LinkedHashMap<>();
        for (String folder : Listing.foldersOf(path)) {
            int equals = folder.indexOf('=');
            if (equals > 0) {
                String name = PartitionNames.unescape(folder.substring(0, equals));
                keys.keySet().removeIf(name::equalsIgnoreCase);
                keys.put(name, PartitionNames.valueOf(folder.substring(equals + 1)));
            }
        }
        return keys;
    }

    /** Returns the first type that gives every text back exactly, so that 007 stays as it is. */
    private static Type detect(List<@Nullable String> texts) {
        Set<String> distinct = texts.stream().filter(Objects::nonNull).collect(Collectors.toSet());
        return DETECTED.stream()
                .filter(type -> !distinct.isEmpty() && distinct.stream().allMatch(text -> roundTrips(text, type)))
                .findFirst()
                .orElse(Type.VARCHAR);
    }

    private static boolean roundTrips(String text, Type type) {
        try {
            return ValueFormatter.toText(type, parse(text, type, ZoneOffset.UTC), 0)
                    .equals(text);
        } catch (TufaException otherType) {
            return false;
        }
    }

    /** Returns a label as a vector of one value. It is never rounded or cut. */
    static Vector parse(@Nullable String text, Type type, ZoneId zone) {
        Vector value = new Vector(type);
        if (text == null) {
            value.appendNull();
        } else {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            new ValueReader(Reading.declared(type), Notation.STANDARD, zone).append(bytes, 0, bytes.length, value);
        }
        return value;
    }

    void add(Field field, List<? extends @Nullable String> texts) {
        labels.add(new Label(field, texts));
    }

    boolean isEmpty() {
        return labels.isEmpty();
    }

    /** Keeps the labels that name one of these columns, which gives them its type. */
    void keepWithin(Schema columns) {
        labels.removeIf(label -> ColumnUnion.indexOf(columns, label.field().name()) < 0);
        labels.replaceAll(label -> {
            Field column = columns.fields()
                    .get(ColumnUnion.indexOf(columns, label.field().name()));
            return new Label(new Field(column.name(), column.type().withNullable(true)), label.texts());
        });
    }

    /** Returns the columns that are not labels. */
    Schema removeFrom(Schema columns) {
        Schema own = addTo(Schema.of());
        return new Schema(columns.fields().stream()
                .filter(field -> ColumnUnion.indexOf(own, field.name()) < 0)
                .toList());
    }

    /** Appends the labels that the files do not hold as columns of their own. */
    Schema addTo(Schema columns) {
        List<Field> fields = new ArrayList<>(columns.fields());
        for (Label label : labels) {
            if (ColumnUnion.indexOf(columns, label.field().name()) < 0) {
                fields.add(label.field());
            }
        }
        return new Schema(fields);
    }

    /** Gives each file its labels. */
    List<FileSet.Member> label(List<FileSet.Member> members, Schema schema) {
        int[] columns = labels.stream()
                .mapToInt(label -> ColumnUnion.indexOf(schema, label.field().name()))
                .toArray();
        List<FileSet.Member> labelled = new ArrayList<>();
        for (FileSet.Member member : members) {
            Map<Integer, String> texts = new HashMap<>();
            for (int i = 0; i < columns.length; i++) {
                String text = labels.get(i).texts().get(labelled.size());
                if (text != null) {
                    texts.put(columns[i], text);
                }
            }
            labelled.add(new FileSet.Member(
                    member.entry(), member.file(), member.description(), member.failure(), Map.copyOf(texts)));
        }
        return labelled;
    }
}
