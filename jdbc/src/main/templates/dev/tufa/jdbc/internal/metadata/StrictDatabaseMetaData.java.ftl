<#include "../overrides.ftli">
<@header/>
import dev.tufa.planner.parse.Escapes;

/** Avatica's database metadata, corrected where Tufa differs or where Avatica throws. */
public final class StrictDatabaseMetaData extends AvaticaDatabaseMetaData {
    private final java.util.function.BooleanSupplier hasFolder;

    public StrictDatabaseMetaData(AvaticaConnection connection, java.util.function.BooleanSupplier hasFolder) {
        super(connection);
        this.hasFolder = hasFolder;
    }

<#list "nullsAreSortedHigh storesMixedCaseIdentifiers storesMixedCaseQuotedIdentifiers supportsAlterTableWithAddColumn
    supportsAlterTableWithDropColumn supportsMultipleResultSets supportsSubqueriesInQuantifieds
    supportsOpenCursorsAcrossCommit supportsOpenCursorsAcrossRollback supportsOpenStatementsAcrossCommit
    supportsOpenStatementsAcrossRollback supportsTransactions supportsMultipleTransactions supportsSavepoints
    supportsDataDefinitionAndDataManipulationTransactions"?word_list as question>
<@method "boolean ${question}()">return true;</@>
</#list>
<#-- Every level of SQL-92, and ODBC's core grammar, has foreign keys and GRANT. -->
<#list "nullsAreSortedAtEnd storesUpperCaseIdentifiers supportsMixedCaseIdentifiers supportsMixedCaseQuotedIdentifiers
    supportsDifferentTableCorrelationNames supportsCoreSQLGrammar supportsExtendedSQLGrammar
    supportsANSI92EntryLevelSQL supportsANSI92IntermediateSQL supportsANSI92FullSQL
    supportsDataManipulationTransactionsOnly dataDefinitionCausesTransactionCommit
    supportsStoredFunctionsUsingCallSyntax supportsCatalogsInProcedureCalls supportsCatalogsInPrivilegeDefinitions
    supportsSchemasInProcedureCalls supportsSchemasInPrivilegeDefinitions"?word_list as question>
<@method "boolean ${question}()">return false;</@>
</#list>
<#list ["Updates", "Deletes", "Inserts"] as change>
<#list ["own${change}AreVisible", "others${change}AreVisible", "${change?lower_case}AreDetected"] as question>
<@method "boolean ${question}(int type)">return false;</@>
</#list>
</#list>
<@method "boolean supportsResultSetType(int type)">return type == ResultSet.TYPE_FORWARD_ONLY || type == ResultSet.TYPE_SCROLL_INSENSITIVE;</@>
<@method "boolean supportsResultSetConcurrency(int type, int concurrency)">return supportsResultSetType(type) && concurrency == ResultSet.CONCUR_READ_ONLY;</@>
<@method "boolean supportsResultSetHoldability(int kind)">return kind == ResultSet.HOLD_CURSORS_OVER_COMMIT || kind == ResultSet.CLOSE_CURSORS_AT_COMMIT;</@>
<@method "int getDefaultTransactionIsolation()">return Connection.TRANSACTION_REPEATABLE_READ;</@>
<@method "boolean supportsTransactionIsolationLevel(int level)">return level == Connection.TRANSACTION_READ_UNCOMMITTED || level == Connection.TRANSACTION_READ_COMMITTED || level == Connection.TRANSACTION_REPEATABLE_READ;</@>
<@method "boolean supportsConvert(int from, int to)">return TypeRows.converts(from, to);</@>
<@method "boolean isReadOnly()">return getConnection().isReadOnly();</@>
<@method "boolean usesLocalFiles()">return hasFolder.getAsBoolean();</@>
<@method "String getUserName()">return "";</@>
<@method "String getExtraNameCharacters()">return "$";</@>
<@method "String getSQLKeywords()">return "ASOF,ILIKE,ISNULL,LIMIT,MATCH_RECOGNIZE,NOTNULL,OFFSET,PIVOT,QUALIFY,RETURNING,UNPIVOT";</@>
<#list {"Numeric": "NUMERIC", "String": "STRING", "TimeDate": "TIME", "System": "SYSTEM"} as group, constant>
<@method "String get${group}Functions()">return Escapes.${constant}_FUNCTIONS;</@>
</#list>

<#-- The listings that ask the engine, whose failures Avatica would let through unchecked. -->
<#assign table = "String catalog, String schema, String table">
<#list {"getCatalogs": "", "getSchemas": "String catalog, String schema", "getTables": "${table}, String[] types",
    "getColumns": "${table}, String column", "getPrimaryKeys": table,
    "getBestRowIdentifier": "${table}, int scope, boolean nullable",
    "getIndexInfo": "${table}, boolean unique, boolean approximate",
    "getFunctions": "String catalog, String schema, String name",
    "getFunctionColumns": "String catalog, String schema, String name, String column"} as name, parameters>
<@method "ResultSet ${name}(${parameters})">checkOpen(); return Errors.guard(() -> super.${name}(${parameters?replace(r"(String|int|boolean)(\[])? ", "", "r")}));</@>
</#list>
<@unwrap/>
<@method "boolean isWrapperFor(Class<?> type)">return type.isInstance(this);</@>
    private void checkOpen() throws SQLException {
        if (getConnection().isClosed()) {
            throw Errors.connectionClosed();
        }
    }
}
