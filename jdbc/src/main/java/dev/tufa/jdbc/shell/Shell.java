package dev.tufa.jdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jline.reader.impl.history.DefaultHistory;
import sqlline.SqlLine;

/** The command-line shell. It exits with 0, with 1 if a statement failed, or with 2 if the arguments are wrong. */
public final class Shell {
    private static final int OK = 0;
    private static final int FAILED = 1;
    private static final int MISUSED = 2;

    private static final Map<String, String> DEFAULT_OPTIONS = Map.of(
            "connectInteractionMode", "notAskCredentials",
            "isolation", "TRANSACTION_NONE",
            "prompt", "tufa> ",
            "nullValue", "NULL",
            "csvQuoteCharacter", "\"",
            "headerInterval", "0",
            "autoPairing", "false",
            // sqlline cuts rows off at this width.
            "maxWidth", String.valueOf(Integer.MAX_VALUE),
            // The shell stops at a failure itself, without sqlline's notice about this option.
            "force", "true");

    private final TufaSqlLine sqlLine = new TufaSqlLine();
    private final Arguments arguments;

    private Shell(Arguments arguments) {
        this.arguments = arguments;
    }

    /** Runs the shell and exits the JVM. */
    public static void main(String[] args) throws IOException, SQLException {
        System.exit(start(List.of(args)));
    }

    private static int start(List<String> args) throws IOException, SQLException {
        if (args.equals(List.of("-h")) || args.equals(List.of("--help"))) {
            System.out.println(Arguments.USAGE);
            return OK;
        }
        Arguments arguments;
        try {
            arguments = Arguments.parse(args);
        } catch (IllegalArgumentException e) {
            System.err.println("Error: " + e.getMessage());
            System.err.println(Arguments.USAGE);
            return MISUSED;
        }
        Path home = Path.of(System.getProperty("user.home"), ".tufa");
        System.getProperties().putIfAbsent(SqlLine.SQLLINE_BASE_DIR, home.toString());
        return new Shell(arguments).run();
    }

    private int run() throws IOException, SQLException {
        boolean interactive = arguments.sources().isEmpty() && hasTerminal();
        if (interactive) {
            sqlLine.getConsoleReader(null, new DefaultHistory());
        } else {
            sqlLine.detachFromTerminal();
        }
        if (!applyOptions()) {
            return MISUSED;
        }
        ShellDriver.install(sqlLine.getOpts());
        if (!sqlLine.connect(arguments.url())) {
            return FAILED;
        }
        if (interactive) {
            sqlLine.converse();
            return OK;
        }
        boolean succeeded = arguments.sources().isEmpty()
                ? run(new InputStreamReader(System.in, UTF_8.newDecoder()), "standard input")
                : arguments.sources().stream().allMatch(this::run);
        sqlLine.run("!quit");
        return succeeded ? OK : FAILED;
    }

    private boolean applyOptions() {
        Map<String, String> options = new LinkedHashMap<>(DEFAULT_OPTIONS);
        options.putAll(arguments.options());
        return options.entrySet().stream().allMatch(option -> sqlLine.setOption(option.getKey(), option.getValue()));
    }

    private boolean run(Arguments.Source source) {
        if (!source.isFile()) {
            return run(new StringReader(source.value()), "-e");
        }
        try (Reader reader = Files.newBufferedReader(Path.of(source.value()))) {
            return run(reader, source.value());
        } catch (IOException e) {
            return report(source.value(), e);
        }
    }

    private boolean run(Reader input, String name) {
        Script script = new Script(input);
        try {
            Script.Command command;
            while (!sqlLine.isExit() && (command = script.next()) != null) {
                // The line break keeps the semicolon out of a closing comment.
                if (!sqlLine.run(command.isSql() ? command.text() + "\n;" : command.text())) {
                    if (command.line() > 1) {
                        sqlLine.error("in the statement that starts on line " + command.line() + " of " + name);
                    }
                    return false;
                }
            }
            return true;
        } catch (IOException e) {
            return report(name, e);
        }
    }

    private boolean report(String name, IOException failure) {
        String problem = failure.getMessage();
        if (failure instanceof NoSuchFileException) {
            problem = "no such file";
        } else if (failure instanceof CharacterCodingException) {
            problem = "the text is not UTF-8";
        }
        return sqlLine.error("Error: " + name + ": " + problem);
    }

    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasTerminal() {
        Console console = System.console();
        try {
            // Java 22 to 24 have a console even when the streams are redirected.
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException olderJava) {
            return true;
        }
    }
}
