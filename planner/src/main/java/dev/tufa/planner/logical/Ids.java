package dev.tufa.planner.logical;

import dev.tufa.exec.plan.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Sets and lists of column ids. No method changes its arguments. */
public final class Ids {
    private Ids() {}

    public static BitSet setOf(List<Integer> ids) {
        BitSet set = new BitSet();
        for (int id : ids) {
            set.set(id);
        }
        return set;
    }

    public static List<Integer> listOf(BitSet ids) {
        List<Integer> list = new ArrayList<>();
        for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
            list.add(id);
        }
        return list;
    }

    /** Returns the columns that any of the expressions reads. */
    public static BitSet readBy(List<? extends Expr> expressions) {
        BitSet ids = new BitSet();
        for (Expr expr : expressions) {
            collect(expr, ids);
        }
        return ids;
    }

    public static BitSet readBy(Expr expr) {
        BitSet ids = new BitSet();
        collect(expr, ids);
        return ids;
    }

    private static void collect(Expr expr, BitSet ids) {
        if (expr instanceof Expr.ColumnRef column) {
            ids.set(column.index());
        } else if (expr instanceof Expr.Call call) {
            for (int i = 0; i < call.operands().size(); i++) {
                collect(call.operands().get(i), ids);
            }
        }
    }

    public static boolean readsAny(Expr expr, BitSet ids) {
        return readsOne(expr, ids, true);
    }

    public static boolean readsOnly(Expr expr, BitSet ids) {
        return !readsOne(expr, ids, false);
    }

    /** Whether an expression reads a column that is in the set, or one that is not. */
    private static boolean readsOne(Expr expr, BitSet ids, boolean inSet) {
        if (expr instanceof Expr.Call call) {
            for (int i = 0; i < call.operands().size(); i++) {
                if (readsOne(call.operands().get(i), ids, inSet)) {
                    return true;
                }
            }
        }
        return expr instanceof Expr.ColumnRef column && ids.get(column.index()) == inSet;
    }

    public static BitSet union(BitSet first, BitSet second) {
        BitSet result = (BitSet) first.clone();
        result.or(second);
        return result;
    }

    public static BitSet intersection(BitSet first, BitSet second) {
        BitSet result = (BitSet) first.clone();
        result.and(second);
        return result;
    }

    public static BitSet minus(BitSet first, BitSet second) {
        BitSet result = (BitSet) first.clone();
        result.andNot(second);
        return result;
    }
}
