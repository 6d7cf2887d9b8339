package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;

/** Speeds up a function of a day that cannot fail, by looking it up once more rows have come than there are days. */
final class DayTable implements Kernel {
    private static final int MOST_DAYS = 1 << 15;
    /** A table covers whole blocks of days, so that batches with slightly different ranges share it. */
    private static final int BLOCK_DAYS = 512;

    private final Kernel function;
    private final Vector table = new Vector();
    private long firstDay;
    private long rowsMissed;

    DayTable(Kernel function) {
        this.function = function;
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        Vector days = in[0];
        if (!covers(days) && !extend(days)) {
            function.apply(in, count, out);
            return;
        }
        lookUp(days.words(), firstDay, table.words(), count, out.resetWords(table.type(), count));
        out.setRange(table.min(), table.max());
        out.addNulls(days);
    }

    private boolean covers(Vector days) {
        return days.min() >= firstDay && days.max() < firstDay + table.count();
    }

    private boolean extend(Vector days) {
        rowsMissed += days.count();
        boolean fresh = table.count() == 0;
        long first = (fresh ? days.min() : Math.min(firstDay, days.min())) & -BLOCK_DAYS;
        long last = (fresh ? days.max() : Math.max(firstDay + table.count() - 1, days.max())) | (BLOCK_DAYS - 1);
        if (first < Dates.MIN_DAY || last > Dates.MAX_DAY || last - first >= Math.min(MOST_DAYS, rowsMissed)) {
            return false;
        }
        Vector all = new Vector(Type.DATE);
        for (long day = first; day <= last; day++) {
            all.appendWord(day);
        }
        function.apply(new Vector[] {all}, all.count(), table);
        firstDay = first;
        rowsMissed = 0;
        return true;
    }

    private static void lookUp(long[] days, long firstDay, long[] table, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = table[(int) (days[i] - firstDay)];
        }
    }
}
