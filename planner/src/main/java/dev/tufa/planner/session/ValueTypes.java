package dev.tufa.planner.session;

import dev.tufa.exec.expression.LocalInstant;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Map;
import java.util.UUID;

/** The classes of logical values whose type does not depend on the value. */
public final class ValueTypes {
    public static final Map<Class<?>, Type> BY_CLASS = Map.ofEntries(
            Map.entry(Boolean.class, Type.BOOLEAN),
            Map.entry(Byte.class, Type.TINYINT),
            Map.entry(Short.class, Type.SMALLINT),
            Map.entry(Integer.class, Type.INTEGER),
            Map.entry(Long.class, Type.BIGINT),
            Map.entry(Float.class, Type.REAL),
            Map.entry(Double.class, Type.DOUBLE),
            Map.entry(String.class, Type.VARCHAR),
            Map.entry(LocalDate.class, Type.DATE),
            Map.entry(LocalDateTime.class, Type.TIMESTAMP),
            Map.entry(Interval.class, Type.INTERVAL),
            Map.entry(LocalInstant.class, Type.TIMESTAMP),
            Map.entry(Instant.class, Type.TIMESTAMP_TZ),
            Map.entry(LocalTime.class, Type.TIME),
            Map.entry(Binary.class, Type.VARBINARY),
            Map.entry(UUID.class, Type.UUID));

    private ValueTypes() {}
}
