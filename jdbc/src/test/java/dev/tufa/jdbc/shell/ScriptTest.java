package dev.tufa.jdbc.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptTest {
    @Test
    void splitsOnlyAtSemicolonsOutsideQuotesAndComments() throws IOException {
        assertThat(commands("SELECT 'a;''b', \"c;\" /* ; */ -- ';\n, '\\'; SELECT 2"))
                .containsExactly("1: SELECT 'a;''b', \"c;\" /* ; */ -- ';\n, '\\'", "2: SELECT 2");
    }

    @Test
    void knowsDollarQuotesEscapesAndNestedComments() throws IOException {
        String first = "SELECT $$;'$$, $a$ $$;\n$a$, e'\\';''\\\\', date'\\', a$b$ /* /* ; */ ; */";
        assertThat(commands(first + "; SELECT 2")).containsExactly("1: " + first, "2: SELECT 2");
    }

    @Test
    void typedTextIsCompleteAfterItsLastSemicolon() {
        assertThat(List.of("", "-- note", "SELECT (1; -- note", "SELECT 1; SELECT 2;"))
                .allMatch(SqlScanner::isComplete);
        assertThat(List.of("SELECT 1", "SELECT 1; SELECT ';", "SELECT 1; /* note", "SELECT 1 -- note;"))
                .noneMatch(SqlScanner::isComplete);
    }

    @Test
    void skipsWhatHoldsNoStatement() throws IOException {
        assertThat(commands("\uFEFF-- title\r\n\r\n;; SELECT 1;;\n/* the\nend */"))
                .containsExactly("3: SELECT 1");
    }

    @Test
    void keepsCarriageReturnsInStringsAndEndsACommentAtOne() throws IOException {
        assertThat(commands("SELECT 'a\rb\r\nc';\r\n!tables\r\nSELECT 1 -- one\r; SELECT 2"))
                .containsExactly("1: SELECT 'a\rb\r\nc'", "3: !tables", "4: SELECT 1 -- one", "4: SELECT 2");
    }

    @Test
    void takesABangForACommandOnlyBetweenStatements() throws IOException {
        assertThat(commands("!tables\nSELECT 1\n!= 2; !quit"))
                .containsExactly("1: !tables", "2: SELECT 1\n!= 2", "3: !quit");
    }

    @Test
    void rejectsAnUnclosedQuote() {
        assertThatThrownBy(() -> commands("SELECT 1;\nSELECT 'a;")).hasMessageContaining("line 2");
    }

    private static List<String> commands(String text) throws IOException {
        Script script = new Script(new StringReader(text));
        List<String> commands = new ArrayList<>();
        for (Script.Command command = script.next(); command != null; command = script.next()) {
            commands.add(command.line() + ": " + command.text());
        }
        return commands;
    }
}
