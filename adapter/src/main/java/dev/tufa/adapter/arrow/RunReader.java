package dev.tufa.adapter.arrow;

import dev.tufa.adapter.file.Damage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads run-end encoded arrays, which hold one value for each run of rows and the row at which the run ends. */
final class RunReader extends ArrayReader {
    private final ArrayReader ends;
    private final ArrayReader values;

    RunReader(Header header, ArrayReader ends, ArrayReader values) {
        super(header);
        this.ends = ends;
        this.values = values;
    }

    @Override
    void fill(long from, int count, boolean @Nullable [] nulls) {
        long firstRun = runOf(from);
        int candidates = (int) Math.min(count, ends.length - firstRun);
        Damage.check(candidates > 0, "the runs end before the rows do");
        long[] runEnds = ends.read(firstRun, candidates, null).words();
        int[] positions = new int[count];
        boolean[] unused = new boolean[candidates];
        Arrays.fill(unused, true);
        int run = 0;
        for (int i = 0; i < count; i++) {
            run += from + i < runEnds[run] ? 0 : 1;
            Damage.check(
                    run < candidates && from + i < runEnds[run], "the runs do not rise, or end before the rows do");
            positions[i] = run;
            unused[run] &= nulls != null && nulls[i];
        }
        gather(values.read(firstRun, run + 1, nulls == null ? null : unused), positions, count);
    }

    private long runOf(long row) {
        long low = 0;
        long high = ends.length;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (ends.read(middle, 1, null).words()[0] <= row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
