package dev.tufa.jdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tufa.jdbc.Driver;
import dev.tufa.jdbc.internal.connection.Sessions;
import dev.tufa.planner.function.Version;
import dev.tufa.planner.session.WarmUp;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sqlline.BuiltInProperty;
import sqlline.SqlLine;

/** The command-line shell. It exits with 0, with 1 if a statement failed, or with 2 if the arguments are wrong. */
public final class Shell {
    private static final int OK = 0;
    private static final int FAILED = 1;
    private static final int MISUSED = 2;
    private static final int MAX_NESTED_FILES = 32;

    private final Arguments arguments;
    private final Screen screen;
    private final Presenter presenter;
    private final Connection connection;
    private @Nullable TufaSqlLine sqlLine;
    private int openFiles;

    private Shell(Arguments arguments, Screen screen) throws SQLException {
        this.arguments = arguments;
        this.screen = screen;
        this.presenter = new Presenter(screen);
        this.connection = requireNonNull(new Driver().connect(arguments.url(), null));
    }

    /** Runs the shell and exits the JVM. */
    public static void main(String[] args) {
        WarmUp.start();
        Screen screen = Screen.ofThisProcess();
        try {
            System.exit(start(List.of(args), screen));
        } catch (SQLException | IOException e) {
            screen.report(e, false);
            System.exit(FAILED);
        }
    }

    private static int start(List<String> args, Screen screen) throws IOException, SQLException {
        Arguments arguments;
        try {
            arguments = Arguments.parse(args);
        } catch (IllegalArgumentException e) {
            screen.say("Error: " + e.getMessage() + "\n" + Arguments.USAGE);
            return MISUSED;
        }
        if (arguments.asksForHelp() || arguments.asksForVersion()) {
            System.out.println(arguments.asksForHelp() ? Arguments.USAGE : "Tufa " + Version.TEXT);
            return OK;
        }
        return new Shell(arguments, screen).run();
    }

    private int run() throws IOException, SQLException {
        Runtime.getRuntime().addShutdownHook(new Thread(presenter::stop));
        try (connection) {
            boolean typed = arguments.sources().isEmpty() && screen.isTerminal();
            if ((typed || arguments.onlyFormat() == null) && !startSqlLine(typed, false)) {
                return MISUSED;
            } else if (typed) {
                requireNonNull(sqlLine).converse(text -> run(new StringReader(text), ""));
                return OK;
            }
            boolean succeeded = arguments.sources().isEmpty()
                    ? run(new InputStreamReader(System.in, UTF_8.newDecoder()), "standard input")
                    : runSources();
            return succeeded ? OK : FAILED;
        }
    }

    private boolean startSqlLine(boolean typed, boolean inUse) throws IOException, SQLException {
        Path home = Path.of(System.getProperty("user.home"), ".tufa");
        System.getProperties().putIfAbsent(SqlLine.SQLLINE_BASE_DIR, home.toString());
        TufaSqlLine started = new TufaSqlLine(screen, presenter, typed, this::runFile);
        sqlLine = started;
        for (Map.Entry<String, String> option : arguments.options().entrySet()) {
            if (!started.setOption(option.getKey(), option.getValue())) {
                return false;
            }
        }
        boolean silent = started.getOpts().getSilent();
        started.getOpts().set(BuiltInProperty.SILENT, true);
        boolean connected = ShellDriver.install(started).handOver(connection, arguments.url(), inUse);
        started.getOpts().set(BuiltInProperty.SILENT, silent);
        return connected;
    }

    private boolean runSources() {
        boolean succeeded = true;
        for (Arguments.Source source : arguments.sources()) {
            if (succeeded || isForced()) {
                succeeded &= source.isFile() ? runFile(source.value()) : run(new StringReader(source.value()), "-e");
            }
        }
        return succeeded;
    }

    private boolean runFile(String name) {
        openFiles++;
        try (Reader reader = Files.newBufferedReader(Path.of(name))) {
            if (openFiles > MAX_NESTED_FILES) {
                throw new IOException("files are nested more than " + MAX_NESTED_FILES + " deep; does it run itself?");
            }
            return run(reader, name);
        } catch (IOException | InvalidPathException e) {
            return report(name, e);
        } finally {
            openFiles--;
        }
    }

    /** Runs statements and commands up to the first that fails. What is typed has no name. */
    private boolean run(Reader input, String name) {
        Script script = new Script(input);
        boolean succeeded = true;
        try {
            Script.Command command;
            while ((succeeded || isForced()) && !hasQuit() && (command = script.next()) != null) {
                if (!run(command)) {
                    succeeded = false;
                    if (command.line() > 1 && !name.isEmpty()) {
                        screen.say("in the statement that starts on line " + command.line() + " of " + name);
                    }
                }
            }
            return succeeded;
        } catch (IOException e) {
            return report(name, e);
        }
    }

    private boolean run(Script.Command command) throws IOException {
        try {
            if (sqlLine == null && command.isSql()) {
                Format format = requireNonNull(arguments.onlyFormat());
                Presenter.Style style = new Presenter.Style(format, Presenter.USUAL_MAX_ROWS, false);
                presenter.run(Sessions.of(connection), command.text(), style);
                return true;
            }
            // The line break keeps the semicolon out of a closing comment.
            return (sqlLine != null || startSqlLine(false, true))
                    && requireNonNull(sqlLine).run(command.isSql() ? command.text() + "\n;" : command.text());
        } catch (SQLException e) {
            screen.report(e, false);
            return false;
        }
    }

    private boolean isForced() {
        return sqlLine != null && sqlLine.getOpts().getForce();
    }

    private boolean hasQuit() {
        return sqlLine != null && sqlLine.isExit();
    }

    private boolean report(String name, Exception failure) {
        String problem = failure.getMessage();
        if (failure instanceof NoSuchFileException) {
            problem = "no such file";
        } else if (failure instanceof CharacterCodingException) {
            problem = "the text is not UTF-8";
        }
        screen.say("Error: " + name + ": " + problem);
        return false;
    }
}
