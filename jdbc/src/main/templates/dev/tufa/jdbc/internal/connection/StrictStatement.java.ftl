<#include "../statement.ftli">
<@header/>

/** Avatica's statement, forwarding to a runner. */
abstract class StrictStatement extends AvaticaStatement {
    StrictStatement(JdbcConnection connection, int holdability) {
        super(connection, null, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY, holdability);
        runner = connection.newRunner(this);
    }

<@statementMembers/>
}
