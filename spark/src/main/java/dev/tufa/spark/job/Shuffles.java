package dev.tufa.spark.job;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.spark.stage.Stages;
import java.util.Comparator;
import org.apache.spark.Partitioner;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import scala.Tuple2;
import scala.math.Ordering;

/** Shuffles frames so that each part gets them in a fixed order: by the task that made them, and then as it did. */
final class Shuffles {
    private static final int TASK_BITS = Integer.numberOfTrailingZeros(Stages.MAX_TASKS);
    private static final int FRAME_BITS = Long.SIZE - 1 - 2 * TASK_BITS;

    private Shuffles() {}

    /** Makes one task's keys, of a part, the task and a count. */
    static final class Keys {
        private final long task;
        private long frames;

        Keys(int task) {
            this.task = task;
        }

        long next(int part) {
            if (frames >> FRAME_BITS > 0) {
                throw new TufaException(SqlState.PROGRAM_LIMIT_EXCEEDED, "one task gives too many rows to shuffle");
            }
            return (((long) part << TASK_BITS | task) << FRAME_BITS) | frames++;
        }
    }

    static RDD<Tuple2<Long, byte[]>> shuffle(RDD<Tuple2<Long, byte[]>> frames, int parts) {
        return new ShuffledRDD<Long, byte[], byte[]>(
                        frames, new ByKey(parts), TaskRdd.anyClass(), TaskRdd.anyClass(), TaskRdd.anyClass())
                .setKeyOrdering(Ordering.comparatorToOrdering(Comparator.<Long>naturalOrder()));
    }

    private static final class ByKey extends Partitioner {
        private static final long serialVersionUID = 1;

        private final int parts;

        ByKey(int parts) {
            this.parts = parts;
        }

        @Override
        public int numPartitions() {
            return parts;
        }

        @Override
        public int getPartition(Object key) {
            return (int) ((Long) key >>> (TASK_BITS + FRAME_BITS));
        }
    }
}
