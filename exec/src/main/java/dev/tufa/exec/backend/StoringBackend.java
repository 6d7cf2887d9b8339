package dev.tufa.exec.backend;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.ColumnBuilder;
import dev.tufa.exec.column.Origin;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** What the heap and Arrow backends share, which is everything but their {@link Storage}. */
abstract class StoringBackend implements Backend {
    abstract Storage storage(Owner owner);

    private ColumnEncoder encoder(Owner owner) {
        return new ColumnEncoder(storage(owner), new Origin(this, owner));
    }

    @Override
    public ColumnBuilder builder(Type type, Owner owner) {
        return new StagingBuilder(type, encoder(owner));
    }

    @Override
    public Column copy(Type type, Column source, Owner owner) {
        return encoder(owner).encode(type, source instanceof Vector values ? values : source.readAll(new Vector()));
    }

    @Override
    public Column constant(Type type, @Nullable Object value, int count, Owner owner) {
        if (type.kind().isNested() || count < 0) {
            return Backend.super.constant(type, value, count, owner);
        }
        Vector only = new Vector(type);
        only.appendPhysical(Cells.toPhysical(type, value));
        return encoder(owner).repeat(type, only, count);
    }
}
