package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Casts;
import dev.tufa.planner.parse.Names;
import dev.tufa.planner.parse.RecursionSeed;
import dev.tufa.planner.translate.Form;
import dev.tufa.planner.type.Coercion;
import dev.tufa.planner.type.Types;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.validate.SqlValidator;
import org.jspecify.annotations.Nullable;

/** Types and converts recursive queries. A seed's columns decide the types, as in PostgreSQL. */
final class RecursiveQueries {
    private final SqlValidator validator;
    private final RelOptCluster cluster;
    private final java.util.function.Function<SqlNode, RelNode> converter;

    /** The number of each query whose step is being converted. */
    private final IdentityHashMap<SqlNode, Integer> running = new IdentityHashMap<>(0);

    RecursiveQueries(
            SqlValidator validator, RelOptCluster cluster, java.util.function.Function<SqlNode, RelNode> converter) {
        this.validator = validator;
        this.cluster = cluster;
        this.converter = converter;
    }

    static boolean isRecursive(@Nullable SqlNode query) {
        return query instanceof SqlWith with && with.withList.get(0) instanceof RecursionSeed;
    }

    /** Returns the columns of a seed, with room for what later rounds may hold: NULL, and decimals of any size. */
    static RelDataType widen(RelDataType seed) {
        RelDataTypeFactory.Builder row = Types.FACTORY.builder();
        for (RelDataTypeField field : seed.getFieldList()) {
            Type type = Types.toTufa(field.getType());
            Type wide = type.kind() == Kind.DECIMAL
                    ? Type.decimal(Type.MAX_PRECISION, type.scale())
                    : Coercion.unbounded(type);
            row.add(field.getName(), Types.toCalcite(wide));
        }
        return row.build();
    }

    RelNode convert(SqlWith query) {
        SqlWithItem item = (SqlWithItem) query.withList.get(0);
        SqlCall union = (SqlCall) query.body;
        RelNode seed = fitted(converter.apply(item.query), item);
        int id = cluster.createCorrel().getId();
        running.put(item, id);
        RelNode step = fitted(converter.apply(union.operand(1)), item);
        running.remove(item);
        boolean distinct = !((SqlSetOperator) union.getOperator()).isAll();
        RelNode rows = new Form(cluster, new Form.Recursion(id, distinct), List.of(seed, step), typeOf(item));
        return Projections.project(
                rows, Projections.toColumns(Projections.columns(rows), validator.getValidatedNodeType(union), union));
    }

    /** Returns the rows of the round before, for a step's reference to its own query. */
    RelNode workingRows(RecursionSeed item) {
        return new Form(cluster, new Form.WorkingRows(requireNonNull(running.get(item))), List.of(), typeOf(item));
    }

    private RelDataType typeOf(SqlWithItem item) {
        return requireNonNull(validator.getNamespace(item)).getRowType();
    }

    private RelNode fitted(RelNode part, SqlWithItem item) {
        List<RexNode> values = Projections.columns(part);
        for (RelDataTypeField field : typeOf(item).getFieldList()) {
            RexNode value = values.get(field.getIndex());
            Type from = Types.toTufa(value.getType());
            Type to = Types.toTufa(field.getType());
            boolean fits = Casts.isUntyped(value) || Coercion.alike(from, to) || to.equals(Coercion.common(from, to));
            if (!fits) {
                throw Errors.at(
                        item.getParserPosition(),
                        SqlState.DATATYPE_MISMATCH,
                        "column \"%s\" of the recursive query \"%s\" starts as %s but goes on as %s; cast both to one type"
                                .formatted(Names.label(field.getName()), item.name, to.sqlName(), from.sqlName()));
            }
        }
        return Projections.project(part, Projections.toColumns(values, typeOf(item), item));
    }
}
