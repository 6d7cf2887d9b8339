package dev.tufa.planner.type;

import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Calcite's type factory with Tufa's limits, character set and common types. */
final class TypeFactory extends SqlTypeFactoryImpl {
    TypeFactory() {
        super(new Limits());
    }

    @Override
    protected RelDataType canonize(StructKind kind, List<String> names, List<RelDataType> types, boolean nullable) {
        List<RelDataTypeField> fields = new ArrayList<>(names.size());
        for (int i = 0; i < names.size(); i++) {
            fields.add(new RelDataTypeFieldImpl(names.get(i), i, types.get(i)));
        }
        return new RowType(fields, nullable);
    }

    @Override
    public RelDataType createJoinType(RelDataType... sides) {
        List<RelDataTypeField> fields = new ArrayList<>();
        for (RelDataType side : sides) {
            for (RelDataTypeField field : side.getFieldList()) {
                fields.add(new RelDataTypeFieldImpl(field.getName(), fields.size(), field.getType()));
            }
        }
        return new RowType(fields, false);
    }

    @Override
    public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
        return nullable && !type.isNullable() && type instanceof RowType row
                ? row.padded(this)
                : enforceTypeWithNullability(type, nullable);
    }

    @Override
    public RelDataType enforceTypeWithNullability(RelDataType type, boolean nullable) {
        if (type instanceof OpaqueType opaque) {
            return canonize(new OpaqueType(opaque.type().withNullable(nullable)));
        } else if (type.isNullable() == nullable) {
            return type;
        }
        return type instanceof RowType
                ? new RowType(type.getFieldList(), nullable)
                : super.enforceTypeWithNullability(type, nullable);
    }

    @Override
    public Charset getDefaultCharset() {
        return StandardCharsets.UTF_8;
    }

    /**
     * Returns the type of a column of VALUES or of a set operation. Text yields to any other type here, since it may be
     * a literal; the converter refuses it if it is not.
     */
    @Override
    public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
        if (types.get(0).isStruct()) {
            return leastRestrictiveStructuredType(types);
        }
        Type common = null;
        boolean nullable = false;
        boolean text = false;
        for (RelDataType next : types) {
            nullable |= next.isNullable();
            if (Types.isNull(next)) {
                continue;
            }
            Type type = Types.toTufa(next);
            text |= type.kind() == Kind.VARCHAR;
            if (common == null || common.kind() == Kind.VARCHAR) {
                common = type;
            } else if (type.kind() != Kind.VARCHAR) {
                common = Coercion.common(common, type);
                if (common == null) {
                    return null;
                }
            }
        }
        if (text && common != null) {
            common = Coercion.unbounded(common);
        }
        return common == null ? Types.NULL : Types.toCalcite(common.withNullable(nullable));
    }

    private static final class Limits extends RelDataTypeSystemImpl {
        @Override
        public int getMaxPrecision(SqlTypeName name) {
            return switch (name) {
                case DECIMAL -> Type.MAX_PRECISION;
                case TIMESTAMP -> Type.SECOND_PLACES;
                case VARCHAR -> Integer.MAX_VALUE;
                default -> super.getMaxPrecision(name);
            };
        }

        @Override
        public int getMaxScale(SqlTypeName name) {
            return name == SqlTypeName.DECIMAL ? Type.MAX_PRECISION : super.getMaxScale(name);
        }

        @Override
        public int getDefaultPrecision(SqlTypeName name) {
            return name == SqlTypeName.TIMESTAMP ? Type.SECOND_PLACES : super.getDefaultPrecision(name);
        }
    }
}
