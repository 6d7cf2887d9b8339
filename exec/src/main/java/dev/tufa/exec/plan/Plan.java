package dev.tufa.exec.plan;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** A query's operators and the names of its result columns. */
public record Plan(PlanNode root, List<String> names) implements Serializable {
    private static final ObjectInputFilter PLAN_CLASSES = ObjectInputFilter.Config.createFilter(
            "dev.tufa.exec.plan.*;dev.tufa.exec.type.*;dev.tufa.exec.error.*;dev.tufa.adapter.**;"
                    + "java.lang.*;java.math.*;java.time.*;java.util.*;!*");

    public Plan {
        names = List.copyOf(names);
    }

    /** Returns the schema of the result's batches, in which every column may hold NULL. */
    public Schema schema() {
        List<Type> types = root.types();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            fields.add(new Field(names.get(i), types.get(i).withNullable(true)));
        }
        return new Schema(fields);
    }

    /** Returns bytes that the same version of Tufa can read back. They are not a storage format. */
    public byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static Plan fromBytes(byte[] bytes) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            in.setObjectInputFilter(PLAN_CLASSES);
            return (Plan) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new TufaException(SqlState.DATA_CORRUPTED, "these bytes are not a plan", e);
        }
    }
}
