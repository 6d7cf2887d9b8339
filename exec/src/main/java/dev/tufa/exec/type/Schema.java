package dev.tufa.exec.type;

import com.google.common.collect.Lists;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The names and types of a batch's columns. */
public record Schema(List<Field> fields) implements Serializable {
    public Schema {
        fields = List.copyOf(fields);
    }

    public static Schema of(Field... fields) {
        return new Schema(List.of(fields));
    }

    /** Returns the schema of a batch between operators, whose columns are nameless and may all hold NULL. */
    public static Schema unnamed(List<Type> types) {
        List<Field> fields = new ArrayList<>(types.size());
        for (Type type : types) {
            fields.add(new Field("", type.withNullable(true)));
        }
        return new Schema(fields);
    }

    public int size() {
        return fields.size();
    }

    public String name(int column) {
        return fields.get(column).name();
    }

    public Type type(int column) {
        return fields.get(column).type();
    }

    public List<String> names() {
        return Lists.transform(fields, Field::name);
    }

    public List<Type> types() {
        return Lists.transform(fields, Field::type);
    }

    public Schema select(List<Integer> columns) {
        return new Schema(Lists.transform(columns, fields::get));
    }

    /** Returns a hash of the names, types and nullability that is the same in every JVM. */
    public long fingerprint() {
        com.google.common.hash.Hasher hasher =
                com.google.common.hash.Hashing.farmHashFingerprint64().newHasher();
        putFields(hasher, fields);
        return hasher.hash().asLong();
    }

    private static void putFields(com.google.common.hash.Hasher hasher, List<Field> fields) {
        hasher.putInt(fields.size());
        for (Field field : fields) {
            Type type = field.type();
            hasher.putInt(field.name().length()).putUnencodedChars(field.name());
            hasher.putUnencodedChars(type.kind().name());
            hasher.putInt(type.precision()).putInt(type.scale()).putBoolean(type.nullable());
            putFields(hasher, type.children());
        }
    }
}
