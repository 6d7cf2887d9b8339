<#include "../overrides.ftli">
<@header/>
import dev.tufa.jdbc.internal.value.JdbcArray;

/** Avatica's connection, with named refusals. */
abstract class StrictConnection extends AvaticaConnection {
    StrictConnection(UnregisteredDriver driver, AvaticaFactory factory, String url) {
        super(driver, factory, url, new Properties());
    }

<@refuse "a stored procedure", ["CallableStatement prepareCall(String sql)",
    "CallableStatement prepareCall(String sql, int type, int concurrency)",
    "CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)"]/>
<@refuse "returning generated keys", ["PreparedStatement prepareStatement(String sql, int[] columns)",
    "PreparedStatement prepareStatement(String sql, String[] columns)"]/>
<#list ["ShardingKey key", "ShardingKey key, ShardingKey superKey"] as keys>
<@refuse "sharding", ["void setShardingKey(${keys})", "boolean setShardingKeyIfValid(${keys}, int timeout)"]/>
</#list>
<@refuse "a type map", ["void setTypeMap(Map<String, Class<?>> map)"]/>
<#list ["Blob", "Clob", "NClob", "SQLXML"] as type>
<@refuse "create${type}", ["${type} create${type}()"]/>
</#list>
<@method "Array createArrayOf(String type, Object[] elements)">checkOpen(); return JdbcArray.toBind(type, elements);</@>
<@refuse "createStruct", ["Struct createStruct(String type, Object[] fields)"]/>
<#list ["String name, String value", "Properties properties"] as parameters>
    @Override
    public void setClientInfo(${parameters}) throws SQLClientInfoException {
        throw new SQLClientInfoException("client information is not supported", SqlState.FEATURE_NOT_SUPPORTED.code(), Map.of());
    }

</#list>
<@unwrap/>
}
