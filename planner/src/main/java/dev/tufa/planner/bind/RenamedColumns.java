package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.parse.Names;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.AliasNamespace;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.util.Util;

/** A table with an alias, whose first columns take the names that are listed after it. */
final class RenamedColumns extends AliasNamespace {
    private final SqlValidator names;

    RenamedColumns(Validator validator, SqlCall alias, SqlNode enclosing) {
        super(validator, alias, enclosing);
        this.names = validator;
    }

    /** Returns the names of all the columns of a table, given those of the first. */
    static List<String> namesOf(SqlIdentifier table, List<SqlNode> given, RelDataType row) {
        if (given.size() > row.getFieldCount()) {
            throw Errors.at(
                    given.get(row.getFieldCount()).getParserPosition(),
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "\"%s\" has %d columns but is given %d names".formatted(table, row.getFieldCount(), given.size()));
        }
        List<String> labels = new ArrayList<>(SqlIdentifier.simpleNames(given));
        labels.addAll(Util.skip(row.getFieldNames(), given.size()));
        return Names.distinguish(Lists.transform(labels, Names::label));
    }

    @Override
    protected RelDataType validateImpl(RelDataType target) {
        RelDataType row = requireNonNull(names.getNamespace(call.operand(0))).getRowType();
        SqlIdentifier alias = call.operand(1);
        List<SqlNode> given = Util.skip(call.getOperandList(), 2);
        if (alias.getSimple().equals(Names.SUBQUERY) && given.size() != row.getFieldCount()) {
            throw Errors.at(
                    alias.getParserPosition(),
                    SqlState.SYNTAX_ERROR,
                    "the subquery has %d columns but must have %d".formatted(row.getFieldCount(), given.size()));
        }
        return Types.FACTORY.createStructType(RelOptUtil.getFieldTypeList(row), namesOf(alias, given, row));
    }
}
