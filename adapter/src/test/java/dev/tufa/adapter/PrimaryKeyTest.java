package dev.tufa.adapter;

import static dev.tufa.adapter.Database.assertFails;
import static dev.tufa.adapter.Database.row;
import static dev.tufa.adapter.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Type;
import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrimaryKeyTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 7, 5000})
    void acceptsExactlyWhatASetAccepts(int segmentRows) {
        Random random = new Random(segmentRows);
        try (Database db = new Database("heap", segmentRows)) {
            TableDefinition table = db.create(List.of(1, 0), Type.BIGINT, Type.VARCHAR);
            Set<List<Object>> accepted = new LinkedHashSet<>();
            for (int statement = 0; statement < 600; statement++) {
                List<List<Object>> rows =
                        rows(0, 1 + random.nextInt(6), i -> row((long) random.nextInt(9), "k" + random.nextInt(500)));
                if (Set.copyOf(rows).size() == rows.size() && Collections.disjoint(accepted, rows)) {
                    db.insert(table, rows);
                    accepted.addAll(rows);
                } else {
                    assertFails(SqlState.UNIQUE_VIOLATION, () -> db.insert(table, rows), "(c1, c0)=(k");
                }
            }
            assertThat(db.scan(table)).containsExactlyElementsOf(accepted);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 999, 1000, 2047, 2048, 2049, 4999})
    void findsARepeatAnywhereInAscendingKeys(int repeat) {
        try (Database db = new Database("heap", 1000)) {
            TableDefinition table = db.create(List.of(0), Type.BIGINT);
            List<List<Object>> rows = rows(0, 5000, i -> row(i == repeat ? i - 1L : i));
            assertFails(SqlState.UNIQUE_VIOLATION, () -> db.insert(table, rows), "(c0)=(" + (repeat - 1) + ")");
        }
    }

    @Test
    void ascendingKeysNeedNoIndex() {
        try (Database db = new Database("heap", 10_000)) {
            TableDefinition table = db.create(List.of(0, 1), Type.BIGINT, Type.BIGINT);
            db.insert(table, rows(0, 20_000, i -> row(i / 4L, i % 4L)));
            long withoutIndex = db.memory.reservedBytes();
            assertThat(withoutIndex).isLessThan(20_000 * Long.BYTES);

            db.insert(table, List.of(row(-1L, 0L)));
            assertThat(db.memory.reservedBytes()).isGreaterThan(withoutIndex + 20_000 * Long.BYTES);
            assertFails(SqlState.UNIQUE_VIOLATION, () -> db.insert(table, List.of(row(17L, 3L))), "(17, 3)");
        }
    }

    @Test
    void keysAreEqualAsValuesAre() {
        try (Database db = new Database("heap", 10)) {
            TableDefinition table = db.create(List.of(0, 1), Type.DOUBLE, Type.decimal(38, 0));
            BigInteger wide = BigInteger.ONE.shiftLeft(64);
            db.insert(table, List.of(row(0.0, BigInteger.ZERO), row(0.0, wide), row(Double.NaN, wide)));
            double otherNan = Double.longBitsToDouble(0x7FF8000000000001L);
            assertFails(SqlState.UNIQUE_VIOLATION, () -> db.insert(table, List.of(row(otherNan, wide))), "NaN");
            assertFails(SqlState.UNIQUE_VIOLATION, () -> db.insert(table, List.of(row(-0.0, wide))), wide.toString());
        }
    }
}
