package dev.tufa.jdbc.shell;

import com.google.common.base.Splitter;
import dev.tufa.planner.function.Version;
import dev.tufa.planner.session.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.EndOfFileException;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import sqlline.BuiltInProperty;
import sqlline.CommandHandler;
import sqlline.DispatchCallback;
import sqlline.OutputFormat;
import sqlline.ReflectiveCommandHandler;
import sqlline.SqlLine;

/** sqlline with Tufa's quoting rules, completion and printing, and without its remarks. */
final class TufaSqlLine extends SqlLine {
    private static final Map<String, String> DEFAULT_OPTIONS = Map.of(
            "connectInteractionMode", "notAskCredentials",
            "prompt", "tufa> ",
            "nullValue", "NULL",
            "csvQuoteCharacter", "\"",
            "headerInterval", "0",
            "autoPairing", "false",
            "maxHeight", String.valueOf(Presenter.USUAL_MAX_ROWS));

    private static final List<String> VALUE_FORMATS =
            List.of("numberFormat", "dateFormat", "timeFormat", "timestampFormat");

    /** Only sqlline's own printing obeys these, so changing one of them selects it. */
    private static final List<String> PRINTING_OPTIONS = Splitter.on(' ')
            .splitToList("csvDelimiter csvQuoteCharacter escapeOutput headerInterval incremental maxColumnWidth"
                    + " nullValue rowLimit showHeader showTypes tableStyle timeout");

    private final Screen screen;
    private final Presenter presenter;
    private final Map<String, String> usual = new HashMap<>();
    private final LineReaderImpl reader;
    private volatile DispatchCallback running = new DispatchCallback();
    private boolean mutedOnce;
    private int errorCount;

    /**
     * Starts sqlline, not yet connected.
     *
     * @param typed whether input comes from the terminal
     * @param runFile runs a script, and returns whether it succeeded
     */
    TufaSqlLine(Screen screen, Presenter presenter, boolean typed, Predicate<String> runFile) throws IOException {
        this.screen = screen;
        this.presenter = presenter;
        if (!typed) {
            // Any other type makes JLine start a process to learn the terminal's capabilities.
            System.setProperty("org.jline.terminal.type", "dumb");
        }
        reader = (LineReaderImpl) getConsoleReader(typed ? null : InputStream.nullInputStream(), new DefaultHistory());
        reader.setParser(new StatementParser(this));
        if (typed) {
            prepareForTyping();
        } else {
            // sqlline cuts its own tables off at this width, which on a terminal is the window's.
            getOpts().set(BuiltInProperty.MAX_WIDTH, Integer.MAX_VALUE);
        }
        replaceCommands(runFile);
        DEFAULT_OPTIONS.forEach(this::setOption);
        Stream.concat(VALUE_FORMATS.stream(), PRINTING_OPTIONS.stream())
                .forEach(name -> usual.put(name, getOpts().get(name)));
        getOpts().set(BuiltInProperty.SILENT, !typed);
        if (typed) {
            getOpts().load();
        }
    }

    private void prepareForTyping() {
        // sqlline's own history would write passwords into its file.
        History discreet = new DiscreetHistory();
        reader.setHistory(discreet);
        discreet.attach(reader);
        reader.setVariable(LineReader.SECONDARY_PROMPT_PATTERN, " ...> ");
        reader.setOpt(LineReader.Option.CASE_INSENSITIVE);
        reader.setOpt(LineReader.Option.AUTO_LIST);
        // Otherwise a name that is merely like the typed one may replace it.
        reader.setVariable(LineReader.ERRORS, 0);
        screen.use(reader.getTerminal());
        reader.getTerminal().handle(Terminal.Signal.INT, signal -> cancel());
        reader.getTerminal().handle(Terminal.Signal.TSTP, Terminal.SignalHandler.SIG_DFL);
    }

    private void replaceCommands(Predicate<String> runFile) {
        List<CommandHandler> commands = new ArrayList<>(getCommandHandlers());
        // !record would see only what sqlline itself prints.
        commands.removeIf(
                command -> List.of(RunCommand.NAME, "record", "history").contains(command.getName()));
        commands.add(new RunCommand(this, runFile));
        commands.add(new ReflectiveCommandHandler(this, List.of(), "history") {
            @Override
            public String getHelpText() {
                // sqlline pads its own text, which has several lines, with NUL characters.
                return "List earlier input";
            }
        });
        updateCommandHandlers(commands);
        Map<String, OutputFormat> formats = new HashMap<>(getOutputFormats());
        formats.put(Format.MARKDOWN.label(), formats.get(Format.TABLE.label()));
        updateOutputFormats(formats);
    }

    /** Takes names for completion from the database that was opened last. */
    void completeFrom(Session session) {
        Completer names = new NameCompleter(session);
        reader.setCompleter((editor, line, candidates) -> {
            Completer completer = StatementParser.isCommand(line.line()) ? getCommandCompleter() : names;
            completer.complete(editor, line, candidates);
            if (line.line().startsWith("!outputformat ")) {
                candidates.add(new Candidate(Format.MARKDOWN.label()));
            }
        });
    }

    /** Sets one of sqlline's options, and returns whether its name and value were valid. */
    boolean setOption(String name, String value) {
        if (BuiltInProperty.valueOf(name, true) == null) {
            return error("Error: unknown option --" + name + "; -e '!set' lists the options");
        }
        // sqlline prints an error for a bad value, yet reports success.
        int errorsBefore = errorCount;
        return getOpts().set(name, value, false) && errorCount == errorsBefore;
    }

    boolean usesDefaultValueFormats() {
        return areUsual(VALUE_FORMATS);
    }

    private boolean areUsual(List<String> options) {
        return options.stream().allMatch(name -> getOpts().get(name).equals(usual.get(name)));
    }

    /** Runs and prints a statement, or returns false if the options leave that to sqlline. */
    boolean present(Session session, String sql) throws SQLException {
        Format format = Format.named(getOpts().getOutputFormat().toLowerCase(Locale.ROOT));
        if (format == null || !areUsual(VALUE_FORMATS) || !areUsual(PRINTING_OPTIONS)) {
            return false;
        }
        boolean quiet = getOpts().getSilent() || !getOpts().getShowElapsedTime();
        presenter.run(
                session, sql.strip(), new Presenter.Style(format, getOpts().getMaxHeight(), quiet));
        // sqlline is about to report a row count of its own.
        mutedOnce = true;
        return true;
    }

    /** Runs one command, and returns whether it succeeded. */
    boolean run(String command) {
        DispatchCallback outcome = new DispatchCallback();
        running = outcome;
        int errorsBefore = errorCount;
        runCommands(List.of(command), outcome);
        return !outcome.isFailure() && !outcome.isCanceled() && errorCount == errorsBefore;
    }

    private void cancel() {
        presenter.cancel();
        try {
            running.forceKillSqlQuery();
        } catch (SQLException alreadyClosed) {
            // The statement has ended, so there is nothing to stop.
        }
    }

    /** Hands over what is typed, a command or whole statements at a time, until the user quits. */
    void converse(Consumer<String> input) {
        info("Tufa " + Version.TEXT + ". End each statement with a semicolon. !help lists commands; !quit leaves.");
        Terminal terminal = reader.getTerminal();
        while (!isExit()) {
            try {
                input.accept(reader.readLine(
                        getPromptHandler().getPrompt().toAnsi(terminal),
                        getPromptHandler().getRightPrompt().toAnsi(terminal),
                        (Character) null,
                        null));
            } catch (UserInterruptException discardedLine) {
                // Ctrl-C at the prompt asks for a fresh one.
            } catch (EndOfFileException e) {
                return;
            }
        }
    }

    @Override
    public void output(String text, boolean newline, PrintStream stream) {
        super.output(screen.showsOutput() ? Cells.harmless(text) : text, newline, stream);
    }

    @Override
    public void output(AttributedString text, boolean newline, PrintStream stream) {
        String plain = text.toString();
        if (screen.showsOutput() && !Cells.harmless(plain).equals(plain)) {
            output(plain, newline, stream);
        } else {
            super.output(text, newline, stream);
        }
    }

    @Override
    public boolean error(String message) {
        errorCount++;
        return !message.startsWith("Aborting command set") && super.error(Cells.harmless(message));
    }

    @Override
    public void handleException(Throwable failure) {
        errorCount++;
        screen.report(failure, getOpts().getVerbose());
    }

    @Override
    public void info(String message) {
        if (!mutedOnce) {
            super.info(message);
        }
        mutedOnce = false;
    }

    @Override
    public void info(AttributedString message) {
        // runCommands echoes each command, with its number.
        if (!message.toString().startsWith("1/1 ")) {
            super.info(message);
        }
    }
}
