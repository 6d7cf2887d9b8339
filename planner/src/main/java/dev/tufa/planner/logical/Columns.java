package dev.tufa.planner.logical;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Hands out the column ids of one query, and knows their types. */
public final class Columns {
    private final List<Expr.ColumnRef> refs = new ArrayList<>();

    /** Returns the id of a new column. */
    public int add(Type type) {
        refs.add(new Expr.ColumnRef(refs.size(), type.withNullable(true)));
        return refs.size() - 1;
    }

    /** Returns the ids of new columns with the same types as {@code ids}. */
    public List<Integer> addLike(List<Integer> ids) {
        List<Integer> copies = new ArrayList<>(ids.size());
        for (int id : ids) {
            copies.add(add(type(id)));
        }
        return copies;
    }

    /** Returns how many ids there are so far, which is also the next one. */
    public int count() {
        return refs.size();
    }

    public Expr.ColumnRef ref(int id) {
        return refs.get(id);
    }

    public Type type(int id) {
        return refs.get(id).type();
    }

    /** Returns {@code expr} with each column in {@code from} replaced by its counterpart in {@code to}. */
    public Expr rename(Expr expr, List<Integer> from, List<Integer> to) {
        return expr.mapColumns(column -> {
            int at = from.indexOf(column.index());
            return at < 0 ? column : ref(to.get(at));
        });
    }
}
