package dev.tufa.planner.parse;

import org.apache.calcite.sql.validate.SqlAbstractConformance;

/** Calcite's switches. Aliases and ordinals are off because the binder resolves them, by PostgreSQL's rules. */
public final class Dialect extends SqlAbstractConformance {
    public static final Dialect INSTANCE = new Dialect();

    private Dialect() {}

    /** Lets the validator take semi and anti joins. */
    @Override
    public boolean isLiberal() {
        return true;
    }

    @Override
    public boolean isSortByAlias() {
        return false;
    }

    @Override
    public boolean isSortByOrdinal() {
        return false;
    }

    @Override
    public boolean isOffsetLimitAllowed() {
        return true;
    }
}
