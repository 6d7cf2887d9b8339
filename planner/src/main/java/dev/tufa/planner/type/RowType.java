package dev.tufa.planner.type;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeDigest;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a relation. Calcite's own type prints and interns all of them for every table, join and projection;
 * this one is printed only if it is compared. It belongs to one statement.
 */
public final class RowType extends RelDataTypeImpl {
    private final boolean nullable;
    private @Nullable Boolean plainNames;
    private @Nullable RowType padded;

    RowType(List<RelDataTypeField> fields, boolean nullable) {
        super(fields);
        this.nullable = nullable;
    }

    /** Whether every column's name consists of ASCII letters, digits and underscores. */
    public boolean hasPlainNames() {
        if (plainNames == null) {
            boolean plain = true;
            for (RelDataTypeField field : getFieldList()) {
                plain = plain && isPlain(field.getName());
            }
            plainNames = plain;
        }
        return plainNames;
    }

    private static boolean isPlain(String name) {
        for (int i = 0; i < name.length(); i++) {
            char next = name.charAt(i);
            if (next != '_' && (next < 'a' || next > 'z') && (next < 'A' || next > 'Z') && (next < '0' || next > '9')) {
                return false;
            }
        }
        return true;
    }

    /** Returns the row as an outer join gives it. Calcite asks for it at each use of a column. */
    RowType padded(TypeFactory factory) {
        if (padded == null) {
            List<RelDataTypeField> fields = new ArrayList<>();
            for (RelDataTypeField field : getFieldList()) {
                RelDataType type = factory.createTypeWithNullability(field.getType(), true);
                fields.add(new RelDataTypeFieldImpl(field.getName(), field.getIndex(), type));
            }
            padded = new RowType(fields, true);
        }
        return padded;
    }

    @Override
    public SqlTypeName getSqlTypeName() {
        return SqlTypeName.ROW;
    }

    @Override
    public boolean isNullable() {
        return nullable;
    }

    @Override
    public RelDataTypeDigest getDigest() {
        if (innerDigest == null) {
            computeDigest();
        }
        return super.getDigest();
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
        text.append("RecordType(");
        for (RelDataTypeField field : getFieldList()) {
            text.append(field.getIndex() == 0 ? "" : ", ")
                    .append(
                            withDetail
                                    ? field.getType().getFullTypeString()
                                    : field.getType().toString())
                    .append(' ')
                    .append(field.getName());
        }
        text.append(')');
    }
}
