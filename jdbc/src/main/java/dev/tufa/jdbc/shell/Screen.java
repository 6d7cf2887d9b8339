package dev.tufa.jdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.tufa.exec.error.SqlState;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Where results and messages go, in UTF-8, and whether a person is watching. */
final class Screen {
    private static final int USUAL_WIDTH = 80;

    private final OutputStream out;
    private final PrintStream err;
    private final boolean isTerminal;
    private final boolean showsOutput;
    private @Nullable Terminal terminal;

    Screen(OutputStream out, OutputStream err, boolean isTerminal, boolean showsOutput) {
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.isTerminal = isTerminal;
        this.showsOutput = showsOutput;
    }

    static Screen ofThisProcess() {
        boolean isTerminal = hasTerminal();
        // System.out would hide a full disk or a closed pipe.
        return new Screen(
                new FileOutputStream(FileDescriptor.out), System.err, isTerminal, isTerminal || writesToTerminal());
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

    /** Java has a console only if the input is a terminal too. Linux also tells of the output alone. */
    private static boolean writesToTerminal() {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/1")).toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException otherSystem) {
            return false;
        }
    }

    OutputStream out() {
        return out;
    }

    boolean isTerminal() {
        return isTerminal;
    }

    /** Whether results go to a terminal, wherever the statements come from. */
    boolean showsOutput() {
        return showsOutput;
    }

    /** Takes the line editor's terminal, since JLine allows only one. */
    void use(Terminal opened) {
        terminal = opened;
    }

    /** Asks the terminal each time, since its window may have been resized. */
    int width() {
        if (terminal == null) {
            try {
                terminal = TerminalBuilder.builder()
                        .system(true)
                        .nativeSignals(false)
                        .dumb(true)
                        .build();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        int width = terminal.getWidth();
        return width > 0 ? width : USUAL_WIDTH;
    }

    /** Prints a message, which may quote a value from the data. */
    void say(String message) {
        err.println(Cells.harmless(message));
    }

    /** Prints a failure, with a stack trace only on request or for a fault of our own. */
    void report(Throwable failure, boolean verbose) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof SQLException sql) {
                // Further lines show the place in the statement.
                String[] lines = String.valueOf(sql.getMessage()).split("\n", -1);
                lines[0] = "Error: " + lines[0] + " (SQLSTATE " + sql.getSQLState() + ")";
                say(String.join("\n", lines));
                if (verbose || SqlState.INTERNAL_ERROR.code().equals(sql.getSQLState())) {
                    say(Throwables.getStackTraceAsString(sql).stripTrailing());
                }
                return;
            }
        }
        say("Error: " + Throwables.getRootCause(failure));
    }
}
