package dev.tufa.exec.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.junit.jupiter.api.Test;

class StagedRowsTest {
    @Test
    void countsCodesAtTheLengthOfTheirOwnStrings() {
        Schema schema = Schema.unnamed(List.of(Type.VARCHAR));
        Vector codes = new Vector();
        // Every row has the first entry, which is far longer than the mean.
        codes.resetCodes(Type.VARCHAR, 100, new Dictionary(new byte[1003], new int[] {0, 1000, 1001, 1002, 1003}));
        StagedRows rows = new StagedRows(schema, Workspace.NONE);
        rows.append(MaterializedBatch.of(schema, List.of(codes)));
        assertThat(rows.memorySize()).isGreaterThan(100 * 1000);
        assertThat(rows.copyBytes()).isEqualTo(100 * (1000 + Long.BYTES));
        rows.clear();
        assertThat(rows.copyBytes()).isZero();
    }
}
