package dev.tufa.adapter.durable;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.Restoration;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.adapter.stored.TableImage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one version of a database has that another lacks, temporary objects aside, and its form as a record's body. */
final class Changes {
    private static final int SCHEMAS = 1;
    private static final int DROP = 2;
    private static final int DEFINE = 3;
    private static final int ROWS = 4;
    private static final int FILES = 5;

    private final @Nullable Snapshot previous;
    private final Snapshot next;
    private final boolean changesSchemas;
    private final List<QualifiedName> dropped = new ArrayList<>();
    private final List<Definition> defined = new ArrayList<>();
    private final List<TableDefinition> written = new ArrayList<>();

    /** Compares two versions, which must stay open while this is used. Without a previous one, everything is new. */
    @SuppressWarnings("ReferenceEquality") // Definitions and rows that have not changed are the same objects.
    Changes(@Nullable Snapshot previous, Snapshot next) {
        this.previous = previous;
        this.next = next;
        this.changesSchemas = previous == null || !previous.schemas().equals(next.schemas());
        for (Definition old : previous == null ? List.<Definition>of() : lasting(previous)) {
            if (next.find(old.name()) == null) {
                dropped.add(old.name());
            }
        }
        for (Definition definition : lasting(next)) {
            if (previous == null || previous.find(definition.name()) != definition) {
                defined.add(definition);
            }
            if (definition instanceof TableDefinition table && previousRows(table) != next.table(table.name())) {
                written.add(table);
            }
        }
    }

    static List<Definition> lasting(Snapshot version) {
        return version.definitions().stream()
                .filter(definition -> !definition.name().isTemporary())
                .toList();
    }

    /** Returns a table's earlier rows, unless it is new or altered. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable StoredTable previousRows(TableDefinition table) {
        return previous != null && previous.find(table.name()) == table ? previous.table(table.name()) : null;
    }

    boolean isEmpty() {
        return !changesSchemas && dropped.isEmpty() && defined.isEmpty() && written.isEmpty();
    }

    /**
     * Returns the body, and adds the data files that it names to {@code files}. Chunks that are in no file yet go to
     * one, or up to {@code inlineBytes} for each table into the body.
     */
    byte[] encode(Storage storage, int inlineBytes, Set<FileId> files) {
        Encoder out = new Encoder();
        Set<Long> named = new TreeSet<>();
        if (changesSchemas) {
            out.tag(SCHEMAS).list(next.schemas(), out::text);
        }
        dropped.forEach(name -> DefinitionFormat.writeName(name, out.tag(DROP)));
        defined.forEach(definition -> DefinitionFormat.write(definition, out.tag(DEFINE)));
        for (TableDefinition table : written) {
            TableImage image = TableImage.between(previousRows(table), next.table(table.name()), storage, inlineBytes);
            DefinitionFormat.writeName(table.name(), out.tag(ROWS));
            out.bytes(image.bytes());
            named.addAll(image.files());
        }
        if (!named.isEmpty()) {
            out.tag(FILES).list(named, out::word);
        }
        named.forEach(file -> files.add(FileId.ofWord(file)));
        return out.toBytes();
    }

    /** Returns the body of a new database's manifest. */
    static byte[] ofNewDatabase() {
        Encoder out = new Encoder();
        return out.tag(SCHEMAS).list(List.of(QualifiedName.PUBLIC), out::text).toBytes();
    }

    /**
     * Makes the changes of a body, and adds the data files that it names to {@code files}.
     *
     * @param whole whether it is a manifest's, so that whatever it does not define is dropped
     */
    static void apply(byte[] body, boolean whole, Restoration target, Storage storage, Set<FileId> files) {
        Map<QualifiedName, Definition> defined = new HashMap<>();
        for (Decoder in = new Decoder(body); in.hasMore(); ) {
            int tag = in.tag();
            switch (tag) {
                case SCHEMAS -> target.setSchemas(in.list(in::text));
                case DROP -> target.remove(DefinitionFormat.readName(in));
                case DEFINE -> {
                    Definition definition = DefinitionFormat.read(in);
                    defined.put(definition.name(), definition);
                    // A table's definition is put in place with its rows.
                    if (!(definition instanceof TableDefinition)) {
                        target.put(definition);
                    }
                }
                case ROWS -> applyRows(in, defined, target, storage);
                case FILES -> files.addAll(in.list(() -> FileId.ofWord(in.word())));
                default -> throw new IllegalArgumentException("no change has the tag " + tag);
            }
        }
        if (whole) {
            target.lastingNames().stream()
                    .filter(name -> !defined.containsKey(name))
                    .forEach(target::remove);
        }
    }

    private static void applyRows(
            Decoder in, Map<QualifiedName, Definition> defined, Restoration target, Storage storage) {
        QualifiedName name = DefinitionFormat.readName(in);
        Definition old = target.find(name);
        TableDefinition table = (TableDefinition) requireNonNull(defined.getOrDefault(name, old));
        StoredTable before = old instanceof TableDefinition oldTable ? target.rows(oldTable) : null;
        target.put(table, TableImage.rebuild(in.bytes(), before, table.schema(), table.keys(), storage));
    }
}
