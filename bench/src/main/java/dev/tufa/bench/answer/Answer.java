package dev.tufa.bench.answer;

import java.io.Serializable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a result, as the driver's {@code getObject} gave them. */
public record Answer(List<String> labels, List<List<@Nullable Object>> rows) implements Serializable {
    /** Reads every cell of {@code result}. */
    public static Answer read(ResultSet result) throws SQLException {
        int width = result.getMetaData().getColumnCount();
        List<String> labels = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
            labels.add(result.getMetaData().getColumnLabel(column));
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (result.next()) {
            @Nullable Object[] row = new Object[width];
            for (int column = 0; column < width; column++) {
                row[column] = result.getObject(column + 1);
            }
            rows.add(Arrays.asList(row));
        }
        return new Answer(labels, rows);
    }
}
