<#include "../overrides.ftli">
<@header/>
import dev.tufa.jdbc.internal.value.JdbcArray;
import dev.tufa.jdbc.internal.value.JdbcStruct;

/** Avatica's connection, with named refusals. */
abstract class StrictConnection extends AvaticaConnection {
    StrictConnection(UnregisteredDriver driver, AvaticaFactory factory, String url) {
        super(driver, factory, url, new Properties());
    }

<@refuse "a stored procedure", ["CallableStatement prepareCall(String sql)",
    "CallableStatement prepareCall(String sql, int type, int concurrency)",
    "CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)"]/>
<@refuse "naming the columns of generated keys (write RETURNING)", ["PreparedStatement prepareStatement(String sql, int[] columns)",
    "PreparedStatement prepareStatement(String sql, String[] columns)"]/>
<#list ["ShardingKey key", "ShardingKey key, ShardingKey superKey"] as keys>
<@refuse "sharding", ["void setShardingKey(${keys})", "boolean setShardingKeyIfValid(${keys}, int timeout)"]/>
</#list>
<@refuse "a type map", ["void setTypeMap(Map<String, Class<?>> map)"]/>
<#list ["Blob", "Clob", "NClob", "SQLXML"] as type>
<@refuse "create${type}", ["${type} create${type}()"]/>
</#list>
<@method "Array createArrayOf(String type, Object[] elements)">checkOpen(); return JdbcArray.toBind(type, elements);</@>
<@method "Struct createStruct(String type, Object[] fields)">checkOpen(); return JdbcStruct.toBind(type, fields);</@>
<#-- Tools name themselves here. JDBC lets a driver ignore the properties that it does not list, which is all. -->
<#list ["String name, String value", "Properties properties"] as parameters>
    @Override
    public void setClientInfo(${parameters}) throws SQLClientInfoException {
        if (isClosed()) {
            throw new SQLClientInfoException("the connection is closed", SqlState.CONNECTION_CLOSED.code(), Map.of());
        }
    }

</#list>
    @Override
    public abstract boolean isClosed();

<@unwrap/>
}
