package dev.tufa.spark.job;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.fileset.FileShare;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.table.TableResolver;
import dev.tufa.exec.type.Schema;
import dev.tufa.spark.task.FrameTable;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;

/** A fragment as its tasks get it. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record TaskPlan(byte[] plan, Map<TableRef, Feed> feeds, TaskSettings settings) implements Serializable {
    /** Binds one scan in a task. */
    sealed interface Feed extends Serializable {
        Table open(Schema schema, Task task, FileContext context);
    }

    /** The files that are the task's payload. */
    record FromFiles() implements Feed {
        @Override
        public Table open(Schema schema, Task task, FileContext context) {
            return ((FileShare) Objects.requireNonNull(task.payload())).open(context);
        }
    }

    record FromParent(int parent) implements Feed {
        @Override
        public Table open(Schema schema, Task task, FileContext context) {
            return new FrameTable(schema, () -> task.frames(parent));
        }
    }

    record FromDriver(Sent rows, boolean dealt) implements Feed {
        @Override
        public Table open(Schema schema, Task task, FileContext context) {
            return new FrameTable(schema, () -> dealt ? rows.share(task.index(), task.count()) : rows.frames());
        }
    }

    Query start(Task task, FileContext context) {
        TableResolver tables = table -> Objects.requireNonNull(feeds.get(table)).open(table.schema(), task, context);
        return task.own(Query.start(
                Plan.fromBytes(plan),
                context.environment(),
                tables,
                settings.bindings(task.index()),
                context.cancellation()));
    }
}
