package dev.epochal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.epochal.support.TextFile;
import dev.epochal.testing.Fixtures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.epochal");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.epochal.(**)").should().beFreeOfCycles().check(CODE);
  }

  @Test
  void onePackageAloneTouchesTlc() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.epochal.model.tlc.internal")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("tlc2..", "tla2sany..", "util..", "dev.epochal.model.tlc.internal")
        .check(CODE);
  }

  /** The engine is in the first row, so it can know nothing of the harness. */
  @Test
  void packagesUseOnlyThoseAboveThemInTheManual() {
    Map<String, Integer> rows = rowsOfTheManual();
    assertThat(CODE.stream().map(ArchitectureTest::top).distinct())
        .containsExactlyInAnyOrderElementsOf(rows.keySet());
    assertThat(
            CODE.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith("dev.epochal."))
                .filter(use -> !top(use.getOriginClass()).equals(top(use.getTargetClass())))
                .filter(
                    use ->
                        rows.get(top(use.getOriginClass())) <= rows.get(top(use.getTargetClass())))
                .map(use -> top(use.getOriginClass()) + " uses " + top(use.getTargetClass()))
                .distinct())
        .isEmpty();
  }

  /** The engine and the JUnit entry point are libraries, whose callers are elsewhere. */
  @Test
  void everyMethodOfTheHarnessIsUsed() {
    assertThat(
            CODE.stream()
                .filter(type -> !List.of("engine", "junit").contains(top(type)))
                .flatMap(type -> type.getMethods().stream())
                .filter(
                    method -> method.getAccessesToSelf().isEmpty() && !isCalledImplicitly(method))
                .map(JavaMethod::getFullName))
        .isEmpty();
  }

  private static boolean isCalledImplicitly(JavaMethod method) {
    JavaClass owner = method.getOwner();
    String name = method.getName();
    boolean overrides =
        owner.getAllClassesSelfIsAssignableTo().stream()
            .anyMatch(
                above ->
                    !above.equals(owner)
                        && above.getMethods().stream()
                            .anyMatch(other -> other.getName().equals(name)));
    return overrides
        || List.of("main", "values", "valueOf", "$values").contains(name)
        || (owner.isRecord() && owner.tryGetField(name).isPresent());
  }

  private static Map<String, Integer> rowsOfTheManual() {
    String table =
        StringUtils.substringBetween(
            TextFile.read(Fixtures.PROJECT.resolve("docs/architecture.md")),
            "| Packages | Job |",
            "\n\n");
    Map<String, Integer> rows = new HashMap<>();
    List<String> lines = table.lines().toList();
    for (String line : lines) {
      String cell = Objects.toString(StringUtils.substringBetween(line, "|", "|"), "");
      Pattern.compile("`(\\w+)`")
          .matcher(cell)
          .results()
          .forEach(name -> rows.put(name.group(1), lines.indexOf(line)));
    }
    return rows;
  }

  private static String top(JavaClass type) {
    return type.getPackageName().split("\\.", -1)[2];
  }
}
