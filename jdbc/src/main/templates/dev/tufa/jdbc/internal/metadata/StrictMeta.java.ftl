<#include "../overrides.ftli">
<@header/>
import java.util.List;
import org.apache.calcite.avatica.remote.TypedValue;

/** Closes off the half of Avatica's Meta that runs statements, which nothing calls: StatementRunner runs them. */
@SuppressWarnings("deprecation")
abstract class StrictMeta extends MetaImpl {
    StrictMeta(AvaticaConnection connection) {
        super(connection);
    }

<#list ["StatementHandle prepare(ConnectionHandle h, String sql, long maxRows)",
    "ExecuteResult prepareAndExecute(StatementHandle h, String sql, long maxRows, PrepareCallback callback)",
    "ExecuteResult prepareAndExecute(StatementHandle h, String sql, long maxRows, int first, PrepareCallback callback)",
    "ExecuteBatchResult prepareAndExecuteBatch(StatementHandle h, List<String> sql)",
    "ExecuteBatchResult executeBatch(StatementHandle h, List<List<TypedValue>> values)",
    "ExecuteResult execute(StatementHandle h, List<TypedValue> values, long maxRows)",
    "ExecuteResult execute(StatementHandle h, List<TypedValue> values, int first)",
    "Frame fetch(StatementHandle h, long offset, int maxRows)",
    "boolean syncResults(StatementHandle h, QueryState state, long offset)",
    "void commit(ConnectionHandle h)", "void rollback(ConnectionHandle h)"] as signature>
    @Override
    public ${signature} {
        throw new UnsupportedOperationException("statements do not run through Meta");
    }

</#list>
}
