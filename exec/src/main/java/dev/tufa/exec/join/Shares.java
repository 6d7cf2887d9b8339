package dev.tufa.exec.join;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the workers' shares of a column end to end. Each share is copied by a task of its own. */
final class Shares {
    private Shares() {}

    /** Takes shares that are not empty. */
    static Vector concatenate(Type type, List<Vector> shares, Workspace workspace, Tasks tasks) {
        int[] firstRows = new int[shares.size() + 1];
        for (int i = 0; i < shares.size(); i++) {
            firstRows[i + 1] = Math.addExact(firstRows[i], shares.get(i).count());
        }
        Vector all = new Vector(type, workspace);
        if (shares.isEmpty()) {
            return all;
        }
        Dictionary first = shares.get(0).dictionary();
        Dictionary common = shares.stream().allMatch(share -> share.dictionary() == first) ? first : null;
        if (type.kind().isBytes() && common == null) {
            copyText(shares, firstRows, all, tasks);
        } else {
            copyWords(shares, firstRows, common, all, tasks);
        }
        for (int i = 0; i < shares.size(); i++) {
            Vector share = shares.get(i);
            boolean[] nulls = share.nulls();
            if (nulls != null) {
                System.arraycopy(nulls, 0, all.writableNulls(), firstRows[i], share.count());
            }
            long[] highs = share.highs();
            if (highs != null) {
                System.arraycopy(highs, 0, all.writableHighs(), firstRows[i], share.count());
            }
        }
        return all;
    }

    private static void copyWords(
            List<Vector> shares, int[] firstRows, @Nullable Dictionary dictionary, Vector all, Tasks tasks) {
        int count = firstRows[shares.size()];
        long[] words =
                dictionary == null ? all.resetWords(all.type(), count) : all.resetCodes(all.type(), count, dictionary);
        tasks.run(
                shares.size(),
                i -> System.arraycopy(
                        shares.get(i).words(),
                        0,
                        words,
                        firstRows[i],
                        shares.get(i).count()));
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (Vector share : shares) {
            min = Math.min(min, share.min());
            max = Math.max(max, share.max());
        }
        all.setRange(min, max);
    }

    private static void copyText(List<Vector> shares, int[] firstRows, Vector all, Tasks tasks) {
        PlainText[] texts = new PlainText[shares.size()];
        tasks.run(texts.length, i -> texts[i] = PlainText.of(shares.get(i)));
        int[] firstBytes = new int[texts.length + 1];
        for (int i = 0; i < texts.length; i++) {
            firstBytes[i + 1] = PlainText.checkSize((long) firstBytes[i] + texts[i].length());
        }
        byte[] bytes = all.resetText(all.type(), firstRows[texts.length], firstBytes[texts.length]);
        int[] starts = all.starts();
        int[] ends = all.ends();
        tasks.run(texts.length, i -> {
            System.arraycopy(texts[i].bytes(), texts[i].start(), bytes, firstBytes[i], texts[i].length());
            int[] offsets = texts[i].offsets();
            for (int row = 0, at = firstRows[i], shift = firstBytes[i]; row < offsets.length - 1; row++) {
                starts[at + row] = offsets[row] + shift;
                ends[at + row] = offsets[row + 1] + shift;
            }
        });
    }
}
