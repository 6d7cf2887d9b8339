package dev.tufa.adapter.durable;

import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.IntervalField;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.List;

/** The stored form of columns and their types. The lists give the codes: add to their ends only. */
final class TypeFormat {
    private static final List<Kind> KINDS = List.of(
            Kind.BOOLEAN,
            Kind.TINYINT,
            Kind.SMALLINT,
            Kind.INTEGER,
            Kind.BIGINT,
            Kind.REAL,
            Kind.DOUBLE,
            Kind.DECIMAL,
            Kind.VARCHAR,
            Kind.VARBINARY,
            Kind.UUID,
            Kind.DATE,
            Kind.TIMESTAMP,
            Kind.TIMESTAMP_TZ,
            Kind.TIME,
            Kind.INTERVAL,
            Kind.LIST,
            Kind.MAP,
            Kind.STRUCT);

    private static final List<IntervalField> INTERVAL_FIELDS = List.of(
            IntervalField.MICROSECOND,
            IntervalField.MILLISECOND,
            IntervalField.SECOND,
            IntervalField.MINUTE,
            IntervalField.HOUR,
            IntervalField.DAY,
            IntervalField.MONTH,
            IntervalField.QUARTER,
            IntervalField.YEAR,
            IntervalField.DECADE,
            IntervalField.CENTURY,
            IntervalField.MILLENNIUM);

    private TypeFormat() {}

    static void write(List<Field> fields, Encoder out) {
        out.list(fields, field -> write(field.type(), out.text(field.name())));
    }

    static List<Field> read(Decoder in) {
        return in.list(() -> new Field(in.text(), readType(in)));
    }

    private static void write(Type type, Encoder out) {
        out.choice(type.kind(), KINDS).flag(type.nullable());
        if (type.kind() == Kind.INTERVAL) {
            out.choice(IntervalField.lastOf(type), INTERVAL_FIELDS);
        } else {
            write(type.children(), out.integer(type.precision()).integer(type.scale()));
        }
    }

    private static Type readType(Decoder in) {
        Kind kind = in.choice(KINDS);
        boolean nullable = in.flag();
        return kind == Kind.INTERVAL
                ? in.choice(INTERVAL_FIELDS).type().withNullable(nullable)
                : new Type(kind, in.integer(), in.integer(), nullable, read(in));
    }
}
