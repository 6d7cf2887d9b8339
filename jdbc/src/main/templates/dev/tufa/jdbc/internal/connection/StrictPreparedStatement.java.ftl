<#include "../statement.ftli">
<@header/>

/** Avatica's prepared statement, forwarding to a runner, and with every setter leading to setObject. */
@SuppressWarnings("deprecation")
abstract class StrictPreparedStatement extends AvaticaPreparedStatement {
    StrictPreparedStatement(JdbcConnection connection, Meta.Signature signature, int type, int holdability) throws SQLException {
        super(connection, null, signature, type, ResultSet.CONCUR_READ_ONLY, holdability);
        runner = connection.newRunner(this, type);
    }

<#list {"Boolean": "boolean", "Byte": "byte", "Short": "short", "Int": "int", "Long": "long", "Float": "float",
    "Double": "double", "BigDecimal": "BigDecimal", "String": "String", "NString": "String", "Date": "Date",
    "Time": "Time", "Timestamp": "Timestamp", "Bytes": "byte[]", "Array": "Array", "Blob": "Blob",
    "Clob": "Clob", "NClob": "NClob"} as name, type>
<@method "void set${name}(int number, ${type} value)">setObject(number, value);</@>
</#list>
<@method "void setNull(int number, int type)">setObject(number, null);</@>
<@method "void setNull(int number, int type, String name)">setObject(number, null);</@>
<@method "void setObject(int number, Object value, SQLType type)">setObject(number, value, type.getVendorTypeNumber());</@>
<@method "void setObject(int number, Object value, SQLType type, int scale)">setObject(number, value, type.getVendorTypeNumber(), scale);</@>
<@method "void setCharacterStream(int number, Reader reader, int length)">setCharacterStream(number, reader, (long) length);</@>
<#list ["CharacterStream", "NCharacterStream", "Clob", "NClob"] as name>
<@method "void set${name}(int number, Reader reader)">setCharacterStream(number, reader, Long.MAX_VALUE);</@>
<#if name != "CharacterStream">
<@method "void set${name}(int number, Reader reader, long length)">setCharacterStream(number, reader, length);</@>
</#if>
</#list>
<#list ["Ref", "RowId", "SQLXML", "URL"] as type>
<@refuse "set${type}", ["void set${type}(int number, ${type} value)"]/>
</#list>
<@method "void setBinaryStream(int number, InputStream stream, int length)">setBinaryStream(number, stream, (long) length);</@>
<@method "void setBlob(int number, InputStream stream, long length)">setBinaryStream(number, stream, length);</@>
<#list ["BinaryStream", "Blob"] as name>
<@method "void set${name}(int number, InputStream stream)">setBinaryStream(number, stream, Long.MAX_VALUE);</@>
</#list>
<@method "void setAsciiStream(int number, InputStream stream, int length)">setAsciiStream(number, stream, (long) length);</@>
<@method "void setAsciiStream(int number, InputStream stream)">setAsciiStream(number, stream, Long.MAX_VALUE);</@>
<@refuse "setUnicodeStream", ["void setUnicodeStream(int number, InputStream value, int n)"]/>
<@refuse "giving new SQL to a PreparedStatement", ["boolean execute(String sql)", "ResultSet executeQuery(String sql)",
    "long executeLargeUpdate(String sql)", "void addBatch(String sql)"]/>
<@statementMembers/>
}
