package dev.tufa.exec.join;

import com.google.common.collect.AbstractIterator;
import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.table.Split;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Joins right rows that no hash can divide: those of one key, or of a join without keys. It takes as many as fit, lets
 * all left rows pass them, and goes on to the next block.
 */
final class BlockJoin extends AbstractIterator<Supplier<Flow>> {
    /** With every request refused, blocks would otherwise be single chunks, and tests take quadratic time. */
    private static final int FORCED_BLOCKS = 3;

    private final Context context;
    private final TableJoin join;
    private final List<Split> left;
    private final List<Split> right;
    private final @Nullable LeftMatches leftMatches;
    private int next;

    private BlockJoin(TableJoin join, List<Split> left, List<Split> right) {
        this.context = join.context();
        this.join = join;
        this.left = left;
        this.right = right;
        this.leftMatches = join.shape().tracksProbeMatches() ? new LeftMatches(context, join.shape(), left) : null;
    }

    /** Takes the chunks of buffers, which it reads many times. */
    static Flow run(TableJoin join, List<Split> left, List<Split> right) {
        BlockJoin blocks = new BlockJoin(join, left, right);
        Flow output = Flow.concat(() -> blocks);
        return blocks.leftMatches == null ? output : output.afterwards(blocks.leftMatches::release);
    }

    @Override
    protected @Nullable Supplier<Flow> computeNext() {
        return next == right.size() ? endOfData() : this::joinNextBlock;
    }

    private Flow joinNextBlock() {
        BuildRows block = new BuildRows(context, join.shape(), 1);
        int first = next;
        do {
            context.feed(right.get(next++), block.rows()::append);
        } while (hasRoomAfter(block, next - first) && next < right.size());
        List<Split> rows = leftMatches == null ? left : leftMatches.startPass(next == right.size());
        return join.run(List.of(block), filters -> Flow.of(rows), leftMatches);
    }

    private boolean hasRoomAfter(BuildRows block, int chunks) {
        boolean tooSmall = context.tuning().forceSpill()
                ? chunks < right.size() / FORCED_BLOCKS
                : !BatchBuffer.isWorthSpilling(context, block.neededBytes());
        if (tooSmall) {
            block.reserve();
        }
        return tooSmall || block.tryReserve();
    }
}
