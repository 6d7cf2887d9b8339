package dev.tufa.adapter.catalog;

import com.google.common.collect.Lists;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.type.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A view. It keeps its meaning when what it reads is renamed, gains columns or is hidden by another name.
 *
 * @param sql the text of its query
 * @param searchPath the schemas in which the text's unqualified names were sought
 * @param references the tables and views that the text names
 * @param attached the tables of attached databases that it names, with their columns at the time
 * @param fileColumns for each file or pattern that it names, the names of its columns at the time
 */
public record ViewDefinition(
        QualifiedName name,
        String sql,
        List<String> columnNames,
        List<String> searchPath,
        List<Reference> references,
        List<TableRef.Attached> attached,
        Map<String, List<String>> fileColumns)
        implements Definition {
    /**
     * A table or view as it was when the view was made.
     *
     * @param written what the view's text calls it
     * @param target what it is called now
     * @param columns its columns at the time
     * @param dropped the places of those that have gone since, which the view does not read; the others are the
     *     target's first columns
     */
    public record Reference(QualifiedName written, QualifiedName target, Schema columns, Set<Integer> dropped) {
        public Reference {
            dropped = Set.copyOf(dropped);
        }

        /** Returns the places of the columns that the target still has. */
        public List<Integer> kept() {
            return IntStream.range(0, columns.size())
                    .filter(column -> !dropped.contains(column))
                    .boxed()
                    .toList();
        }

        Reference withTarget(QualifiedName renamed) {
            return new Reference(written, renamed, columns, dropped);
        }

        Reference withoutColumn(int targetColumn) {
            Set<Integer> all = new HashSet<>(dropped);
            kept().stream().skip(targetColumn).findFirst().ifPresent(all::add);
            return new Reference(written, target, columns, all);
        }
    }

    public ViewDefinition {
        columnNames = List.copyOf(columnNames);
        searchPath = List.copyOf(searchPath);
        references = List.copyOf(references);
        attached = List.copyOf(attached);
        fileColumns = Map.copyOf(fileColumns);
        ColumnNames.checkDistinct(columnNames, "view \"" + name + "\"");
    }

    @Override
    public Definition.Kind kind() {
        return Definition.Kind.VIEW;
    }

    @Override
    public List<QualifiedName> dependencies() {
        return Lists.transform(references, Reference::target);
    }

    ViewDefinition withName(QualifiedName newName) {
        return new ViewDefinition(newName, sql, columnNames, searchPath, references, attached, fileColumns);
    }

    ViewDefinition withReferencesTo(QualifiedName target, UnaryOperator<Reference> change) {
        List<Reference> changed = references.stream()
                .map(reference -> reference.target().equals(target) ? change.apply(reference) : reference)
                .toList();
        return new ViewDefinition(name, sql, columnNames, searchPath, changed, attached, fileColumns);
    }
}
