package dev.tufa.jdbc.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.impl.history.DefaultHistory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    @Test
    void theFileGetsNoPassword(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("history");
        LineReader reader = new TufaSqlLine().getConsoleReader(InputStream.nullInputStream(), new DefaultHistory());
        reader.setVariable(LineReader.HISTORY_FILE, file);
        History history = reader.getHistory();
        history.attach(reader);
        history.add("SELECT password FROM users;");
        history.add("attach 'jdbc:h2:x' AS db\n(PASSWORD 'hunter2');");
        history.add("ATACH 'jbdc:postgresql://host/db?password=hunter2' AS db;");
        history.add("!connect jdbc:h2:x ann hunter2");
        history.save();
        assertThat(Files.readAllLines(file)).singleElement().asString().endsWith(":SELECT password FROM users;");
    }
}
