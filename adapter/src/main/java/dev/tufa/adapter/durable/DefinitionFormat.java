package dev.tufa.adapter.durable;

import dev.tufa.adapter.catalog.Check;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.IndexDefinition;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.catalog.ViewDefinition;
import dev.tufa.adapter.stored.Key;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.type.Schema;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The stored form of tables, views and indexes. The lists give the codes: add to their ends only. */
final class DefinitionFormat {
    private static final List<Definition.Kind> KINDS =
            List.of(Definition.Kind.TABLE, Definition.Kind.VIEW, Definition.Kind.INDEX);
    private static final List<Key.Origin> KEY_ORIGINS =
            List.of(Key.Origin.PRIMARY_KEY, Key.Origin.UNIQUE_CONSTRAINT, Key.Origin.UNIQUE_INDEX);

    private DefinitionFormat() {}

    static void write(Definition definition, Encoder out) {
        writeName(definition.name(), out.choice(definition.kind(), KINDS));
        switch (definition.kind()) {
            case TABLE -> writeTable((TableDefinition) definition, out);
            case VIEW -> writeView((ViewDefinition) definition, out);
            case INDEX -> writeIndex((IndexDefinition) definition, out);
        }
    }

    static Definition read(Decoder in) {
        Definition.Kind kind = in.choice(KINDS);
        QualifiedName name = readName(in);
        return switch (kind) {
            case TABLE -> readTable(name, in);
            case VIEW -> readView(name, in);
            case INDEX -> new IndexDefinition(name, readName(in), in.list(in::integer), in.flag());
        };
    }

    static void writeName(QualifiedName name, Encoder out) {
        out.text(name.schema()).text(name.name());
    }

    static QualifiedName readName(Decoder in) {
        return new QualifiedName(in.text(), in.text());
    }

    private static void writeIndex(IndexDefinition index, Encoder out) {
        writeName(index.table(), out);
        out.list(index.columns(), out::integer).flag(index.unique());
    }

    private static void writeTable(TableDefinition table, Encoder out) {
        TypeFormat.write(table.schema().fields(), out);
        out.list(
                table.keys(),
                key -> out.text(key.name()).choice(key.origin(), KEY_ORIGINS).list(key.columns(), out::integer));
        out.map(table.defaults(), out::integer, out::text);
        out.list(
                table.checks(),
                check -> out.text(check.name()).text(check.sql()).map(check.columns(), out::text, out::integer));
    }

    private static TableDefinition readTable(QualifiedName name, Decoder in) {
        return new TableDefinition(
                name,
                readSchema(in),
                in.list(() -> new Key(in.text(), in.choice(KEY_ORIGINS), in.list(in::integer))),
                in.map(in::integer, in::text),
                in.list(() -> new Check(in.text(), in.text(), in.map(in::text, in::integer))));
    }

    private static void writeView(ViewDefinition view, Encoder out) {
        out.text(view.sql()).list(view.columnNames(), out::text).list(view.searchPath(), out::text);
        out.list(view.references(), reference -> {
            writeName(reference.written(), out);
            writeName(reference.target(), out);
            TypeFormat.write(reference.columns().fields(), out);
            out.list(new TreeSet<>(reference.dropped()), out::integer);
        });
        out.list(view.attached(), table -> {
            out.text(table.database()).text(table.schemaName()).text(table.table());
            TypeFormat.write(table.schema().fields(), out);
        });
        out.map(view.fileColumns(), out::text, names -> out.list(names, out::text));
    }

    private static ViewDefinition readView(QualifiedName name, Decoder in) {
        return new ViewDefinition(
                name,
                in.text(),
                in.list(in::text),
                in.list(in::text),
                in.list(() -> new ViewDefinition.Reference(
                        readName(in), readName(in), readSchema(in), Set.copyOf(in.list(in::integer)))),
                in.list(() -> new TableRef.Attached(in.text(), in.text(), in.text(), readSchema(in))),
                in.map(in::text, () -> in.list(in::text)));
    }

    private static Schema readSchema(Decoder in) {
        return new Schema(TypeFormat.read(in));
    }
}
