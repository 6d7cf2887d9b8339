package dev.tufa.planner.function;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.Types;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/** A call that is no scalar expression. It rides through Calcite in one, until the translator makes it an operator. */
public final class Marker extends SqlSpecialOperator {
    /** Holds the condition of an ASOF join. */
    static final Marker AS_OF = new Marker("ASOF", null);

    /** As a table's filter, holds the percentage and seed of a sample. */
    static final Marker SAMPLE = new Marker("TABLESAMPLE", null);

    private final Generator.@Nullable Operation generator;
    private final @Nullable String function;

    Marker(String name, Generator.@Nullable Operation generator) {
        this(name, generator, null);
    }

    /** Takes the name of the application's table function that it is a column of. */
    Marker(String name, Generator.@Nullable Operation generator, @Nullable String function) {
        super(name, SqlKind.OTHER_FUNCTION);
        this.generator = generator;
        this.function = function;
    }

    /** Returns the marker that an expression is a call of, or null. */
    public static @Nullable Marker of(RexNode node) {
        return node instanceof RexCall call && call.getOperator() instanceof Marker marker ? marker : null;
    }

    public static boolean isAsOf(RexNode node) {
        return AS_OF.equals(of(node));
    }

    public static boolean isSample(RexNode node) {
        return SAMPLE.equals(of(node));
    }

    /** Returns what an expression generates, or null if it is no call of a function that gives many rows. */
    public static Generator.@Nullable Operation generatorOf(RexNode node) {
        Marker marker = of(node);
        return marker == null ? null : marker.generator;
    }

    /** Returns this generator over some columns. */
    public Generator toGenerator(List<Integer> arguments, Type type) {
        return new Generator(requireNonNull(generator), arguments, type, function);
    }

    RexNode call(Type type, List<RexNode> operands) {
        return ExpressionFactory.INSTANCE.makeCall(Types.toCalcite(type.withNullable(true)), this, operands);
    }
}
