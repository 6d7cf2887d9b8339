<#include "../statement.ftli">
<@header/>

/** Avatica's statement, forwarding to a runner. */
abstract class StrictStatement extends AvaticaStatement {
    StrictStatement(JdbcConnection connection, int type, int holdability) {
        super(connection, null, type, ResultSet.CONCUR_READ_ONLY, holdability);
        runner = connection.newRunner(this, type);
    }

<@statementMembers/>
}
