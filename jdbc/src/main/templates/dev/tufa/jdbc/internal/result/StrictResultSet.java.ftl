<#include "../overrides.ftli">
<@header/>

/** Avatica's result set, with checked columns and named refusals. */
@SuppressWarnings("deprecation")
abstract class StrictResultSet extends AvaticaResultSet {
    StrictResultSet(AvaticaStatement statement, Meta.Signature signature) throws SQLException {
        super(statement, null, signature, new StrictResultSetMetaData(signature), TimeZone.getDefault(), null);
    }

    /** Returns the accessor of a column, if the result is open and on a row. */
    abstract CellAccessor accessor(int column) throws SQLException;

<#-- Each getter is [result type, name, further parameters, call of the accessor]. -->
<#assign getters = [
    ["boolean", "Boolean"], ["byte", "Byte"], ["short", "Short"], ["int", "Int"], ["long", "Long"],
    ["float", "Float"], ["double", "Double"], ["String", "String"], ["String", "NString", "", "getString()"],
    ["byte[]", "Bytes"], ["Array", "Array"], ["InputStream", "BinaryStream"], ["InputStream", "AsciiStream"],
    ["Reader", "CharacterStream"], ["Reader", "NCharacterStream", "", "getCharacterStream()"],
    ["BigDecimal", "BigDecimal"], ["BigDecimal", "BigDecimal", ", int scale", "getBigDecimal(scale)"],
    ["Object", "Object"], ["<T> T", "Object", ", Class<T> type", "getObject(type)"],
    ["Object", "Object", ", Map<String, Class<?>> map"]]>
<#list ["Date", "Time", "Timestamp"] as type>
<#assign getters += [[type, type, "", "get${type}(null)"], [type, type, ", Calendar calendar", "get${type}(calendar)"]]>
</#list>
<#list getters as getter>
<#assign call = getter[3]!"get${getter[1]}()">
<@method "${getter[0]} get${getter[1]}(int column${getter[2]!})">return accessor(column).${call};</@>
<@method "${getter[0]} get${getter[1]}(String label${getter[2]!})">return accessor(findColumn(label)).${call};</@>
</#list>

<#list ["int column", "String label"] as column>
<#list ["Blob", "Clob", "NClob", "Ref", "RowId", "SQLXML", "URL"] as type>
<@refuse "get${type}", ["${type} get${type}(${column})"]/>
</#list>
<@refuse "getUnicodeStream", ["InputStream getUnicodeStream(${column})"]/>
<#list ["Null", "Boolean, boolean x", "Byte, byte x", "Short, short x", "Int, int x", "Long, long x", "Float, float x",
    "Double, double x", "BigDecimal, BigDecimal x", "String, String x", "NString, String x", "Bytes, byte[] x",
    "Date, Date x", "Time, Time x", "Timestamp, Timestamp x", "Ref, Ref x", "Array, Array x", "RowId, RowId x",
    "SQLXML, SQLXML x", "Object, Object x", "Object, Object x, int scale", "Object, Object x, SQLType type",
    "Object, Object x, SQLType type, int scale",
    "Blob, Blob x", "Blob, InputStream x", "Blob, InputStream x, long n",
    "Clob, Clob x", "Clob, Reader x", "Clob, Reader x, long n",
    "NClob, NClob x", "NClob, Reader x", "NClob, Reader x, long n",
    "AsciiStream, InputStream x", "AsciiStream, InputStream x, int n", "AsciiStream, InputStream x, long n",
    "BinaryStream, InputStream x", "BinaryStream, InputStream x, int n", "BinaryStream, InputStream x, long n",
    "CharacterStream, Reader x", "CharacterStream, Reader x, int n", "CharacterStream, Reader x, long n",
    "NCharacterStream, Reader x", "NCharacterStream, Reader x, long n"] as update>
<#assign name = update?keep_before(",")>
<@refuse "updating a result set", ["void update${name}(${column}${update?remove_beginning(name)})"]/>
</#list>
</#list>

<@refuse "updating a result set", ["void insertRow()", "void updateRow()", "void deleteRow()", "void refreshRow()",
    "void cancelRowUpdates()", "void moveToInsertRow()", "void moveToCurrentRow()"]/>
<@refuse "a named cursor", ["String getCursorName()"]/>
<@unwrap/>
}
