package dev.tufa.planner.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calcite has ways to load a class by name and to read XML. SQL must find none of them open. */
class CalciteEntrancesTest {
    private static final AtomicBoolean LOADED = new AtomicBoolean();
    private static final String CANARY = CalciteEntrancesTest.class.getName() + "$Canary";
    private static final String CONTENT = "what the file holds";

    /** Is named only in SQL. */
    public static final class Canary {
        static {
            LOADED.set(true);
        }

        private Canary() {}
    }

    private final TestSession sql = new TestSession();
    private String xml;

    @BeforeEach
    void writeEntity(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("entity.txt"), CONTENT);
        xml = "<!DOCTYPE a [<!ENTITY e SYSTEM \"" + file.toUri() + "\">]><a>&e;</a>";
    }

    @AfterEach
    void nothingWasLoaded() {
        sql.close();
        assertThat(LOADED).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT extractvalue('XML', '/a')",
                "SELECT xmltransform('XML', 'XML')",
                "SELECT \"EXTRACT\"('XML', '/a')",
                "SELECT existsnode('XML', '/a')",
                "SELECT st_geomfromgml('XML')",
                "SELECT CAST('XML' AS xml)",
                "SELECT {fn extractvalue('XML', '/a')}",
                "CREATE FUNCTION f AS 'CLASS'",
                "CREATE FOREIGN SCHEMA s LIBRARY 'CLASS'",
                "CREATE TYPE t AS \"CLASS\"",
                "CALL \"CLASS\"()",
                "SELECT \"CLASS\"()",
                "SELECT NEW \"CLASS\"()",
                "SELECT * FROM TABLE(\"CLASS\"())",
                "SELECT CAST(NULL AS \"CLASS\")",
                "SELECT CAST('a' AS VARCHAR CHARACTER SET \"CLASS\")",
                "SELECT 'a' COLLATE \"CLASS\"",
                "SELECT java_method('CLASS', 'toString')",
                "SELECT reflect('CLASS', 'toString')",
                "SELECT system_user",
                "ALTER SESSION SET \"schemaFactory\" = 'CLASS'",
                "SET model = 'CLASS'",
                "SET backend = 'CLASS'"
            })
    void isRefused(String template) {
        TufaException error = catchThrowableOfType(
                TufaException.class, () -> sql.run(template.replace("XML", xml).replace("CLASS", CANARY)));
        assertThat(error).isNotNull().hasMessageNotContaining(CONTENT);
        assertThat(error.state()).isNotEqualTo(SqlState.INTERNAL_ERROR);
    }

    @Test
    void noFunctionThatCalciteKnowsOpensItsArguments() throws IllegalAccessException {
        Set<String> names = new TreeSet<>();
        SqlStdOperatorTable.instance().getOperatorList().forEach(operator -> names.add(operator.getName()));
        for (Field field : SqlLibraryOperators.class.getFields()) {
            if (field.get(null) instanceof SqlOperator operator) {
                names.add(operator.getName());
            }
        }
        assertThat(names).contains("EXTRACTVALUE", "XMLTRANSFORM", "EXISTSNODE");
        for (String name : names) {
            for (List<String> arguments : List.of(List.of(CANARY), List.of(xml, "/a"))) {
                String call = "SELECT \"" + name + "\"('" + String.join("', '", arguments) + "')";
                assertThat(outcome(call)).as(call).doesNotContain(CONTENT);
            }
        }
    }

    private String outcome(String query) {
        try {
            return sql.run(query).toString();
        } catch (TufaException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
