package dev.tufa.planner.session;

import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.planner.parse.Statement;

/** Runs the statements that begin and end transactions, and CHECKPOINT. */
final class TransactionControl {
    private TransactionControl() {}

    static Command of(Statement.Control statement) {
        return Definitions.action(execution -> run(statement, execution));
    }

    private static void run(Statement.Control statement, Execution execution) {
        Transactions transactions = execution.session().transactions();
        Cancellation cancellation = execution.cancellation();
        switch (statement.verb()) {
            case BEGIN -> transactions.begin(statement.readOnly());
            case SET_MODES -> transactions.setReadOnly(statement.readOnly());
            case SET_DEFAULT_MODES -> transactions.setReadOnlyByDefault(statement.readOnly());
            case COMMIT -> transactions.commit(cancellation);
            case COMMIT_AND_CHAIN -> transactions.chain(() -> transactions.commit(cancellation));
            case ROLLBACK -> transactions.rollback();
            case ROLLBACK_AND_CHAIN -> transactions.chain(transactions::rollback);
            case SAVEPOINT -> transactions.savepoint(statement.savepoint());
            case RELEASE -> transactions.release(transactions.find(statement.savepoint()));
            case ROLLBACK_TO -> transactions.rollbackTo(transactions.find(statement.savepoint()));
            case CHECKPOINT -> {
                execution.checkWritable();
                execution.session().database().catalog().checkpoint(cancellation);
            }
        }
    }
}
