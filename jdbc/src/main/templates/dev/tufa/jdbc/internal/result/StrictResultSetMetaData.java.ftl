<#include "../overrides.ftli">
<@header/>

/** Avatica's description of a result, with checked column numbers. */
public final class StrictResultSetMetaData extends AvaticaResultSetMetaData {
    public StrictResultSetMetaData(Meta.Signature signature) {
        super(null, null, signature);
    }

<#list ["boolean isAutoIncrement", "boolean isCaseSensitive", "boolean isSearchable", "boolean isCurrency",
    "boolean isSigned", "boolean isReadOnly", "boolean isWritable", "boolean isDefinitelyWritable", "int isNullable",
    "int getColumnDisplaySize", "int getPrecision", "int getScale", "int getColumnType", "String getColumnLabel",
    "String getColumnName", "String getSchemaName", "String getTableName", "String getCatalogName",
    "String getColumnTypeName", "String getColumnClassName"] as getter>
<@method "${getter}(int column)">return super.${getter?keep_after(" ")}(Errors.checkNumber(column, getColumnCount(), "column"));</@>
</#list>
<@unwrap/>
}
