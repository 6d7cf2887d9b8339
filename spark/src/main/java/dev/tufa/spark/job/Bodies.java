package dev.tufa.spark.job;

import dev.tufa.adapter.export.Export;
import dev.tufa.adapter.export.Pieces;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.Guesses;
import dev.tufa.adapter.fileset.FileRequest;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.type.Schema;
import dev.tufa.spark.stage.Size;
import dev.tufa.spark.task.FrameWriter;
import dev.tufa.spark.task.Frames;
import dev.tufa.spark.task.Router;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The kinds of work that a task does. */
final class Bodies {
    private Bodies() {}

    /**
     * Runs a stage, and gives its frames.
     *
     * @param shuffled whether a frame's key is its place in a shuffle. Otherwise it is its number of rows
     */
    record Run(int stage, TaskPlan plan, Schema schema, Router router, boolean shuffled, Ledger.Pen pen)
            implements Task.Body<Tuple2<Long, byte[]>> {
        @Override
        public Supplier<@Nullable Tuple2<Long, byte[]>> start(Task task) {
            FileContext context = plan.settings().context();
            Query query = plan.start(task, context);
            FrameWriter writer = new FrameWriter(query::lendNext, schema, router, context.environment());
            Shuffles.Keys keys = new Shuffles.Keys(task.index());
            return () -> {
                FrameWriter.Packet packet = writer.next();
                if (packet != null) {
                    return new Tuple2<>(shuffled ? keys.next(packet.part()) : packet.rowCount(), packet.frame());
                }
                query.close();
                pen.note(stage, task.index(), new Size(writer.rowCount(), writer.bytes()), writer.digest());
                return null;
            };
        }
    }

    /** Deals one kept part's frames, in order, to pages of about equal size. */
    record Paginate(int stage, int part, long pageBytes, int pages, Ledger.Pen pen)
            implements Task.Body<Tuple2<Long, byte[]>> {
        @Override
        public Supplier<@Nullable Tuple2<Long, byte[]>> start(Task task) {
            Frames frames = task.frames(0);
            Shuffles.Keys keys = new Shuffles.Keys(0);
            CRC32C digest = new CRC32C();
            AtomicLong bytes = new AtomicLong();
            return () -> {
                byte[] frame = frames.next();
                if (frame == null) {
                    pen.note(-stage, part, Size.NONE, digest.getValue());
                    return null;
                }
                digest.update(frame);
                return new Tuple2<>(
                        keys.next((int) Math.min(pages - 1, bytes.getAndAdd(frame.length) / pageBytes)), frame);
            };
        }
    }

    /** Writes a fragment's rows to pieces of an export. */
    record Write(TaskPlan plan, FileRequest request, Schema schema, Pieces.Folder folder) implements Task.Body<Pieces> {
        @Override
        public Supplier<@Nullable Pieces> start(Task task) {
            FileContext context = plan.settings().context();
            try (Query query = plan.start(task, context)) {
                return once(new Export(request, schema, context).writePieces(query::next, folder, context));
            }
        }
    }

    /** Describes the text file that is the task's payload. */
    record Describe(TaskSettings settings) implements Task.Body<FileDescription> {
        @Override
        public Supplier<@Nullable FileDescription> start(Task task) {
            return once(((Guesses.Unsettled) Objects.requireNonNull(task.payload())).describe(settings.context()));
        }
    }

    private static <T> Supplier<@Nullable T> once(T item) {
        Queue<T> items = new ArrayDeque<>(List.of(item));
        return items::poll;
    }
}
