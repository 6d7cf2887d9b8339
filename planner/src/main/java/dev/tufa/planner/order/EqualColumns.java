package dev.tufa.planner.order;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.plan.Expr;
import java.util.ArrayList;
import java.util.List;

/** Columns of different relations that inner joins make equal. Any two of them can serve as a join's key. */
final class EqualColumns {
    /** One column, and the rows of its relation. */
    record Member(Expr.ColumnRef column, long relation, double rows) {}

    private final List<Member> members = new ArrayList<>();
    private long relations;

    EqualColumns(Member member) {
        members.add(member);
        relations = member.relation;
    }

    long relations() {
        return relations;
    }

    List<Member> members() {
        return members;
    }

    void absorb(EqualColumns other) {
        members.addAll(other.members);
        relations |= other.relations;
    }

    /** Returns the column of the largest relation in a set, so that the parts of a compound key come from one table. */
    Expr.ColumnRef within(long set) {
        Member best = null;
        for (Member member : members) {
            if ((member.relation & set) != 0 && (best == null || member.rows > best.rows)) {
                best = member;
            }
        }
        return requireNonNull(best).column;
    }
}
