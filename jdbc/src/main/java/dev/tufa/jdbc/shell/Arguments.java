package dev.tufa.jdbc.shell;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The shell's command line.
 *
 * @param url the database to connect to
 * @param sources the {@code -e} and {@code -f} arguments, in order
 * @param options sqlline's options, by name
 */
record Arguments(String url, List<Source> sources, Map<String, String> options) {
    static final String USAGE = """
            Usage: tufa [PATH] [-e SQL] [-f FILE] [options]
              PATH            a database's folder, made on first use; without it, tables live in memory.
                              Settings may follow, as in 'sales.db;read_only=true' or ';threads=2'
              -e SQL          run these statements and exit
              -f FILE         run the statements in this file and exit
              --csv, --json, --markdown
                              print results in this format instead of as a table
              --option=value  set an option of sqlline; -e '!set' lists them
              --help, --version
            Without -e or -f, statements come from standard input.""";

    private static final String URL_PREFIX = "jdbc:tufa:";
    private static final String FORMAT_OPTION = "outputFormat";
    private static final List<String> ACTIONS = List.of("-h", "--help", "--version");

    /** SQL text, or the name of a file that holds it. */
    record Source(String value, boolean isFile) {}

    /** Throws {@link IllegalArgumentException}, with a message for the user, if the arguments are malformed. */
    static Arguments parse(List<String> arguments) {
        String path = null;
        List<Source> sources = new ArrayList<>();
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            int equals = argument.indexOf('=');
            if (argument.equals("-e") || argument.equals("-f")) {
                if (!rest.hasNext()) {
                    throw new IllegalArgumentException(argument + " needs a value");
                }
                sources.add(new Source(rest.next(), argument.equals("-f")));
            } else if (ACTIONS.contains(argument)) {
                options.put(argument, "");
            } else if (argument.startsWith("--") && equals > 0) {
                options.put(argument.substring(2, equals), argument.substring(equals + 1));
            } else if (argument.startsWith("--") && Format.named(argument.substring(2)) != null) {
                options.put(FORMAT_OPTION, argument.substring(2));
            } else if (argument.startsWith("-") || path != null) {
                throw new IllegalArgumentException("unexpected argument " + argument);
            } else {
                path = argument;
            }
        }
        return new Arguments(toUrl(path == null ? "" : path), sources, options);
    }

    boolean asksForHelp() {
        return options.containsKey("-h") || options.containsKey("--help");
    }

    boolean asksForVersion() {
        return options.containsKey("--version");
    }

    /** Returns the format, or null if there is an option that only sqlline understands. */
    @Nullable
    Format onlyFormat() {
        if (options.isEmpty()) {
            return Format.TABLE;
        }
        return options.size() == 1 ? Format.named(options.getOrDefault(FORMAT_OPTION, "")) : null;
    }

    private static String toUrl(String path) {
        return path.startsWith(URL_PREFIX) ? path : URL_PREFIX + path;
    }
}
