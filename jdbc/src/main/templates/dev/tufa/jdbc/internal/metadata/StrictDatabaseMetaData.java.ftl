<#include "../overrides.ftli">
<@header/>

/** Avatica's database metadata, corrected where Tufa differs or where Avatica throws. */
public final class StrictDatabaseMetaData extends AvaticaDatabaseMetaData {
    public StrictDatabaseMetaData(AvaticaConnection connection) {
        super(connection);
    }

<#list ["nullsAreSortedHigh()", "storesMixedCaseIdentifiers()", "storesMixedCaseQuotedIdentifiers()",
    "supportsAlterTableWithAddColumn()", "supportsAlterTableWithDropColumn()", "supportsMultipleResultSets()",
    "supportsSubqueriesInQuantifieds()", "supportsOpenCursorsAcrossCommit()", "supportsOpenStatementsAcrossCommit()"] as question>
<@method "boolean ${question}">return true;</@>
</#list>
<#list ["nullsAreSortedAtEnd()", "storesUpperCaseIdentifiers()", "supportsMixedCaseIdentifiers()",
    "supportsMixedCaseQuotedIdentifiers()", "supportsDifferentTableCorrelationNames()", "supportsConvert()",
    "supportsMinimumSQLGrammar()", "supportsCoreSQLGrammar()", "supportsExtendedSQLGrammar()",
    "supportsANSI92EntryLevelSQL()", "supportsANSI92IntermediateSQL()", "supportsANSI92FullSQL()",
    "supportsDataManipulationTransactionsOnly()", "supportsStoredFunctionsUsingCallSyntax()",
    "supportsCatalogsInDataManipulation()", "supportsCatalogsInProcedureCalls()",
    "supportsCatalogsInTableDefinitions()", "supportsCatalogsInIndexDefinitions()",
    "supportsCatalogsInPrivilegeDefinitions()"] as question>
<@method "boolean ${question}">return false;</@>
</#list>
<#list ["Updates", "Deletes", "Inserts"] as change>
<#list ["own${change}AreVisible", "others${change}AreVisible", "${change?lower_case}AreDetected"] as question>
<@method "boolean ${question}(int type)">return false;</@>
</#list>
</#list>
<@method "boolean supportsResultSetHoldability(int kind)">return kind == ResultSet.HOLD_CURSORS_OVER_COMMIT || kind == ResultSet.CLOSE_CURSORS_AT_COMMIT;</@>
<@method "boolean isReadOnly()">return getConnection().isReadOnly();</@>
<@method "String getUserName()">return "";</@>
<@unwrap/>
<@method "boolean isWrapperFor(Class<?> type)">return type.isInstance(this);</@>
}
