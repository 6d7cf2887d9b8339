package dev.tufa.planner.bind;

import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.type.Types;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** A valid query as relational algebra, with one label for each of its columns. Labels may repeat. */
public record BoundQuery(RelNode rel, List<String> labels) {
    public Schema schema() {
        return new Schema(IntStream.range(0, labels.size())
                .mapToObj(i -> new Field(
                        labels.get(i),
                        Types.toTufa(rel.getRowType().getFieldList().get(i).getType())))
                .toList());
    }
}
