package dev.tufa.adapter.fileset;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.Option;
import dev.tufa.adapter.file.Unseen;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Matches the columns of files by name, in any case, and gives each a type that holds all its values exactly. */
final class ColumnUnion {
    static final Option BY_NAME = Option.of("union_by_name");

    /** A column so far, a file that gave it its type, and whether it has held only NULLs. */
    private record Merged(Field field, String path, boolean untyped) {}

    /** A file's columns, and those whose type says nothing because they have no values. */
    private record Seen(Schema columns, Set<Integer> untyped) {}

    private final FileFormat format;
    private final List<FileSet.Member> members;
    private final Map<String, Merged> columns = new LinkedHashMap<>();

    ColumnUnion(FileFormat format, List<FileSet.Member> members, FileOptions options) {
        this.format = format;
        this.members = members;
        // An empty file says nothing of the columns, unless there is no other.
        boolean anyColumns = members.stream().anyMatch(member -> member.description() != null && !saysNothing(member));
        Seen previous = null;
        for (FileSet.Member member : members) {
            FileDescription file = member.description();
            if (file == null || (anyColumns && saysNothing(member))) {
                continue;
            }
            Seen seen = new Seen(seenColumns(file), format.isText() ? Set.of() : file.untyped());
            if (!seen.equals(previous)) {
                add(seen, member.entry().path(), previous == null, options);
            }
            previous = seen;
        }
        columns.replaceAll(
                (name, column) -> retyped(column, Unseen.asText(column.field().type())));
    }

    static boolean isEmpty(FileSet.Member member) {
        return member.entry().stamp().sizeBytes() == 0;
    }

    /** Text without rows, such as the JSON {@code []}, is described by one column that only stands in for any. */
    private static boolean saysNothing(FileSet.Member member) {
        FileDescription file = requireNonNull(member.description());
        return isEmpty(member)
                || (file.estimatedRows() == 0
                        && file.schema().size() == 1
                        && !file.untyped().isEmpty());
    }

    /** Returns the place of a column whose name may be in another case, or -1. */
    static int indexOf(Schema schema, String name) {
        return Iterables.indexOf(schema.fields(), field -> key(field.name()).equals(key(name)));
    }

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private Schema seenColumns(FileDescription file) {
        return new Schema(IntStream.range(0, file.schema().size())
                .mapToObj(column -> new Field(file.schema().name(column), format.seenType(file, column)))
                .toList());
    }

    private void add(Seen seen, String path, boolean first, FileOptions options) {
        Schema file = seen.columns();
        Set<String> names = new HashSet<>(Lists.transform(file.names(), ColumnUnion::key));
        Set<String> unshared = first ? Set.of() : Set.copyOf(Sets.symmetricDifference(names, columns.keySet()));
        // Unless it is asked for, a file with nothing in common is more likely a stray one, or one without its header.
        boolean mayDiffer = options.flag(BY_NAME.name(), !Collections.disjoint(names, columns.keySet()));
        if (!mayDiffer && !unshared.isEmpty()) {
            throw new TufaException(
                    SqlState.BAD_FILE_FORMAT,
                    "file '%s' and those before it differ in the columns %s; leave it out, or set union_by_name = true"
                            .formatted(path, new TreeSet<>(unshared)));
        }
        for (int column = 0; column < file.size(); column++) {
            Merged next =
                    new Merged(file.fields().get(column), path, seen.untyped().contains(column));
            columns.merge(key(file.name(column)), next, this::merge);
        }
        columns.replaceAll((name, column) ->
                unshared.contains(name) ? retyped(column, column.field().type().withNullable(true)) : column);
    }

    private Merged merge(Merged known, Merged next) {
        Type left = known.field().type();
        Type right = next.field().type();
        Type common = ExactTypes.common(left, right, format.isText());
        if (common == null && (known.untyped() || next.untyped())) {
            common = (next.untyped() ? left : right).withNullable(true);
        } else if (common == null) {
            throw new TufaException(
                    SqlState.DATATYPE_MISMATCH,
                    ("column \"%s\" is %s in '%s' but %s in '%s', and no type holds both exactly;"
                                    + " read the files apart, cast, and use UNION ALL")
                            .formatted(
                                    known.field().name(), left.sqlName(), known.path(), right.sqlName(), next.path()));
        }
        String path = common.equals(left) ? known.path() : next.path();
        return new Merged(new Field(known.field().name(), common), path, known.untyped() && next.untyped());
    }

    private static Merged retyped(Merged column, Type type) {
        return new Merged(new Field(column.field().name(), type), column.path(), column.untyped());
    }

    Schema schema() {
        return new Schema(columns.values().stream().map(Merged::field).toList());
    }

    /** Returns the files. Text is parsed straight into the common types, so that no spelling is lost on the way. */
    List<FileSet.Member> members() {
        return format.isText() ? members.stream().map(this::widened).toList() : members;
    }

    private FileSet.Member widened(FileSet.Member member) {
        FileDescription file = member.description();
        if (file == null || saysNothing(member)) {
            return member;
        }
        Schema wide = new Schema(Lists.transform(
                file.schema().fields(),
                field -> new Field(
                        field.name(),
                        requireNonNull(columns.get(key(field.name()))).field().type())));
        return wide.equals(file.schema())
                ? member
                : new FileSet.Member(member.entry(), member.file(), file.withSchema(wide), null, member.labels());
    }
}
