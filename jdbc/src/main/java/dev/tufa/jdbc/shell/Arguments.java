package dev.tufa.jdbc.shell;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The shell's command line.
 *
 * @param url the database to connect to
 * @param sources the {@code -e} and {@code -f} arguments, in order
 * @param options sqlline's options, by name
 */
record Arguments(String url, List<Source> sources, Map<String, String> options) {
    static final String USAGE = """
            Usage: tufa [PATH] [-e SQL] [-f FILE] [--option=value]
              PATH            what follows jdbc:tufa: in a URL, such as ';threads=2'
              -e SQL          run these statements and exit
              -f FILE         run the statements in this file and exit
              --option=value  set an option of sqlline, such as --outputFormat=csv
            Without -e or -f, statements come from standard input.""";

    private static final String URL_PREFIX = "jdbc:tufa:";

    /** SQL text, or the name of a file that holds it. */
    record Source(String value, boolean isFile) {}

    /** Throws {@link IllegalArgumentException}, with a message for the user, if the arguments are malformed. */
    static Arguments parse(List<String> arguments) {
        String path = null;
        List<Source> sources = new ArrayList<>();
        Map<String, String> options = new LinkedHashMap<>();
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            int equals = argument.indexOf('=');
            if (argument.equals("-e") || argument.equals("-f")) {
                if (!rest.hasNext()) {
                    throw new IllegalArgumentException(argument + " needs a value");
                }
                sources.add(new Source(rest.next(), argument.equals("-f")));
            } else if (argument.startsWith("--") && equals > 0) {
                options.put(argument.substring(2, equals), argument.substring(equals + 1));
            } else if (argument.startsWith("-") || path != null) {
                throw new IllegalArgumentException("unexpected argument " + argument);
            } else {
                path = argument;
            }
        }
        return new Arguments(toUrl(path == null ? "" : path), sources, options);
    }

    private static String toUrl(String path) {
        return path.startsWith(URL_PREFIX) ? path : URL_PREFIX + path;
    }
}
