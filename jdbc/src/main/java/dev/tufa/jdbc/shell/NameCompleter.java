package dev.tufa.jdbc.shell;

import com.google.common.base.Splitter;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.planner.session.Session;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes the names of tables, schemas and columns as they are now, and common keywords. */
final class NameCompleter implements Completer {
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
    private static final Pattern WORD = Pattern.compile("\"((?:[^\"]|\"\")++)\"|([\\p{L}\\p{N}_$]+)");
    private static final Set<String> BEFORE_TABLES =
            Set.of("from", "join", "into", "update", "table", "describe", "summarize", "truncate");
    private static final List<String> KEYWORDS = Splitter.on(' ')
            .splitToList("ALTER ANALYZE ATTACH BEGIN BETWEEN CASE CHECKPOINT COMMIT COPY CREATE DELETE DESCRIBE"
                    + " DISTINCT DROP EXCEPT EXISTS EXPLAIN FROM GROUP HAVING INSERT INTERSECT INTO JOIN LEFT LIMIT"
                    + " MERGE OFFSET ORDER OVER PARTITION QUALIFY ROLLBACK SELECT SHOW SUMMARIZE TABLE TABLES UNION"
                    + " UPDATE USING VALUES VIEW WHERE WITH");

    private final Session session;

    NameCompleter(Session session) {
        this.session = session;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        for (String name : candidates(line.line(), line.cursor() - line.wordCursor())) {
            // Not complete, so that no blank comes between a name and a dot, comma or semicolon.
            candidates.add(new Candidate(name, Cells.visible(name), null, null, null, null, false));
        }
    }

    /** Returns whatever may start at an offset in a statement. The line editor keeps those that match what is typed. */
    Set<String> candidates(String sql, int offset) {
        List<String> before = words(sql.substring(0, offset));
        String previous = before.isEmpty() ? "" : before.get(before.size() - 1);
        boolean qualified = sql.startsWith(".", offset - 1);
        boolean wantsTable = !qualified && BEFORE_TABLES.contains(previous);
        Set<String> mentioned = Set.copyOf(words(sql));
        List<Definition> tables = session.definitions().stream()
                .filter(definition -> definition.kind() != Definition.Kind.INDEX)
                .toList();
        Set<String> names = new TreeSet<>();
        for (Definition table : tables) {
            if (!qualified || table.name().schemaLabel().equalsIgnoreCase(previous)) {
                names.add(quote(table.name().name()));
            }
        }
        if (!qualified) {
            session.schemas().forEach(schema -> names.add(quote(schema)));
        }
        if (wantsTable || (qualified && !names.isEmpty())) {
            return names;
        }
        List<Definition> sources = named(tables, qualified ? Set.of(previous) : Set.of());
        sources = sources.isEmpty() ? named(tables, mentioned) : sources;
        // A view's columns are found by planning it, which is too slow to do for all views.
        for (Definition table : sources.isEmpty() ? tables : sources) {
            if (!sources.isEmpty() || table.kind() == Definition.Kind.TABLE) {
                session.columnsOf(table).names().forEach(column -> names.add(quote(column)));
            }
        }
        if (!qualified) {
            names.addAll(KEYWORDS);
        }
        return names;
    }

    private static List<Definition> named(List<Definition> tables, Set<String> names) {
        return tables.stream()
                .filter(table -> names.contains(table.name().name().toLowerCase(Locale.ROOT)))
                .toList();
    }

    private static List<String> words(String sql) {
        return WORD.matcher(sql.toLowerCase(Locale.ROOT))
                .results()
                .map(word ->
                        word.group(2) != null ? word.group(2) : word.group(1).replace("\"\"", "\""))
                .toList();
    }

    private static String quote(String name) {
        boolean plain = PLAIN_NAME.matcher(name).matches() && !KEYWORDS.contains(name.toUpperCase(Locale.ROOT));
        return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
