package dev.tufa.sqllogictest;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.properties.HasName;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** The shape of the code base. The bench module is out of sight here, and Maven keeps everything from depending on it. */
class ArchitectureTest {
    /** Each may use only those before it. */
    private static final List<String> MODULES = List.of("exec", "adapter", "planner", "jdbc", "sqllogictest");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.tufa");

    @Test
    void modulesDependOneWay() {
        for (int lower = 0; lower < MODULES.size(); lower++) {
            for (String higher : MODULES.subList(lower + 1, MODULES.size())) {
                noClasses()
                        .that()
                        .resideInAPackage("dev.tufa." + MODULES.get(lower) + "..")
                        .should()
                        .dependOnClassesThat()
                        .resideInAPackage("dev.tufa." + higher + "..")
                        .check(CLASSES);
            }
        }
    }

    @Test
    void executionAndStorageKnowNoCalcite() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.tufa.exec..", "dev.tufa.adapter..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.calcite..")
                .check(CLASSES);
    }

    @Test
    void calciteNeverRunsAQuery() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.calcite.adapter.enumerable..",
                        "org.apache.calcite.interpreter..",
                        "org.apache.calcite.plan.volcano..")
                .orShould()
                .dependOnClassesThat()
                .haveFullyQualifiedName("org.apache.calcite.jdbc.Driver")
                .check(CLASSES);
    }

    /** No text from SQL can then become a class name or an XML document. */
    @Test
    void nothingLoadsAClassByNameOrReadsXml() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.tufa.exec..", "dev.tufa.adapter..", "dev.tufa.planner..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("(javax\\.xml|org\\.xml|org\\.codehaus)\\..*|.*\\.(XmlFunctions|SpatialType\\w+)")
                .orShould()
                .callMethodWhere(JavaCall.Predicates.target(HasName.AndFullName.Predicates.fullNameMatching(
                        "java\\.lang\\.Class(\\.forName|Loader\\.loadClass).*")))
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.tufa.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void everyPackageHasANullMarkedPackageInfo() {
        assertThat(CLASSES.stream().map(JavaClass::getPackage).distinct())
                .filteredOn(javaPackage -> !javaPackage.isAnnotatedWith(NullMarked.class))
                .isEmpty();
    }
}
