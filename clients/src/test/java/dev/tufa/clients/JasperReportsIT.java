package dev.tufa.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.HashMap;
import java.util.Map;
import net.sf.jasperreports.engine.JRPrintText;
import net.sf.jasperreports.engine.JasperCompileManager;
import net.sf.jasperreports.engine.JasperExportManager;
import net.sf.jasperreports.engine.JasperFillManager;
import net.sf.jasperreports.engine.JasperPrint;
import net.sf.jasperreports.engine.JasperReport;
import org.junit.jupiter.api.Test;

/** Runs only with {@code -Pslow}. */
class JasperReportsIT extends ShopTestBase {
    private static final String DESIGN = """
            <jasperReport name="revenue" language="java" pageWidth="595" pageHeight="842" columnWidth="555">
              <parameter name="since" class="java.sql.Date"/>
              <query language="sql">
                SELECT name, joined, total FROM revenue JOIN customers USING (name)
                WHERE joined >= $P{since} ORDER BY name
              </query>
              <field name="name" class="java.lang.String"/>
              <field name="joined" class="java.sql.Date"/>
              <field name="total" class="java.math.BigDecimal"/>
              <detail>
                <band height="20">
                  <element kind="textField" x="0" y="0" width="500" height="20">
                    <expression>$F{name} + " " + $F{joined} + " " + $F{total}</expression>
                  </element>
                </band>
              </detail>
            </jasperReport>""";

    @Test
    void fillsAReportAndExportsIt() throws Exception {
        JasperReport report = JasperCompileManager.compileReport(new ByteArrayInputStream(DESIGN.getBytes(UTF_8)));
        Map<String, Object> parameters = new HashMap<>(Map.of("since", java.sql.Date.valueOf("2024-02-29")));
        JasperPrint print = JasperFillManager.fillReport(report, parameters, shop.connection());
        assertThat(print.getPages().get(0).getElements())
                .extracting(element -> ((JRPrintText) element).getFullText())
                .containsExactly("Ada 2024-02-29 25.00", "Björn 2025-01-01 100.00");
        assertThat(JasperExportManager.exportReportToPdf(print)).startsWith("%PDF".getBytes(UTF_8));
    }
}
