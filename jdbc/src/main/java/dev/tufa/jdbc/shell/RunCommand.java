package dev.tufa.jdbc.shell;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.function.Predicate;
import org.jline.builtins.Completers;
import sqlline.AbstractCommandHandler;
import sqlline.Commands;
import sqlline.DispatchCallback;
import sqlline.SqlLine;

/** {@code !run FILE}, which reads a file by the same rules as {@code -f}. */
final class RunCommand extends AbstractCommandHandler {
    static final String NAME = "run";

    private final Predicate<String> runFile;

    RunCommand(SqlLine sqlLine, Predicate<String> runFile) {
        super(
                sqlLine,
                new String[] {NAME},
                "Run the statements in a file",
                List.of(new Completers.FileNameCompleter()));
        this.runFile = runFile;
    }

    @Override
    public void execute(String line, DispatchCallback outcome) {
        String file =
                CharMatcher.anyOf("'\"").trimFrom(line.replaceFirst("\\S+", "").strip());
        if (file.isEmpty() ? sqlLine.error("Usage: !run FILE") : runFile.test(Commands.expand(file))) {
            outcome.setToSuccess();
        } else {
            outcome.setToFailure();
        }
    }
}
