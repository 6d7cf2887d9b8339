<#include "../overrides.ftli">
<@header/>
import org.apache.calcite.avatica.util.Cursor;
import org.joou.*;

/** Refuses the getters for which Tufa has no type. */
abstract class StrictAccessor implements Cursor.Accessor {
<#list ["Blob", "Clob", "NClob", "Ref", "SQLXML",  "URL", "UByte", "UShort", "ULong"] as type>
<@refuse "get${type}", ["${type} get${type}()"]/>
</#list>
<@refuse "getUInt", ["UInteger getUInt()"]/>
<#list ["Ascii", "Unicode"] as kind>
<@refuse "get${kind}Stream", ["InputStream get${kind}Stream()"]/>
</#list>
}
