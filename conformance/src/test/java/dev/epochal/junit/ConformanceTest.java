package dev.epochal.junit;

import static dev.epochal.driver.Drivers.BUG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.driver.Drivers;
import dev.epochal.engine.Rules;
import dev.epochal.engine.twins.Twins;
import dev.epochal.engines.Engine;
import dev.epochal.engines.JavaEngine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

@Tag("slow")
class ConformanceTest {
  private static final String SCOPE = "two-leaders";
  private static final Rules BUGGY = Twins.named(BUG).orElseThrow();

  @TestFactory
  Stream<DynamicTest> correctEnginesPass() {
    return Stream.of(
            Conformance.of(Rules.CURRENT),
            Conformance.ofEngine(() -> uncopyable(Rules.CURRENT)),
            Conformance.ofDriver(Drivers.shipped()).budget(300, 1))
        .flatMap(conformance -> conformance.scopes(SCOPE).tests());
  }

  @Test
  void aPlantedBugFailsWithItsHistory() {
    for (Conformance buggy :
        List.of(
            Conformance.of(BUGGY),
            Conformance.ofEngine(() -> uncopyable(BUGGY)),
            Conformance.ofDriver(Drivers.shipped("--proposal", BUG)))) {
      assertThatThrownBy(only(buggy).getExecutable()::execute)
          .isInstanceOf(AssertionError.class)
          .hasMessageContainingAll("a step_up", "the engine has");
    }
  }

  @Test
  void anEngineIsNotGivenCallsThatItHasNeverHeardOf() {
    Conformance older = Conformance.ofEngine(() -> uncopyable(Rules.CURRENT)).scopes("failures");

    assertThatThrownBy(older.tests().findFirst().orElseThrow().getExecutable()::execute)
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContaining("_fail");
  }

  @Test
  void aDriverThatCanDoNothingFails() {
    String idle = Drivers.saying("{\"protocol\":1,\"calls\":[],\"fields\":[]}");
    assertThatThrownBy(only(Conformance.ofDriver(idle)).getExecutable()::execute)
        .hasMessageContaining("nothing was compared");
  }

  /** JUnit's console launcher loads the tests so, and keeps java.class.path for itself. */
  @Test
  void runsInALaunchersClassLoader(@TempDir Path folder) throws Exception {
    Path launcher =
        Files.writeString(
            folder.resolve("Launcher.java"),
            """
            import java.io.File;
            import java.net.*;

            class Launcher {
              public static void main(String[] args) throws Exception {
                var urls = new java.util.ArrayList<URL>();
                for (String entry : args[0].split(File.pathSeparator)) {
                  urls.add(new File(entry).toURI().toURL());
                }
                new URLClassLoader(urls.toArray(URL[]::new))
                    .loadClass(args[1])
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[] {args[2]});
              }
            }
            """);
    Process run =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                launcher.toString(),
                System.getProperty("java.class.path"),
                Launched.class.getName(),
                folder.resolve("cache").toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String said = new String(run.getInputStream().readAllBytes(), UTF_8);

    assertThat(run.waitFor()).as(said).isZero();
    assertThat(folder.resolve("cache")).isNotEmptyDirectory();
  }

  public static final class Launched {
    private Launched() {}

    public static void main(String[] args) throws Throwable {
      only(Conformance.of(Rules.CURRENT).cache(Path.of(args[0]))).getExecutable().execute();
    }
  }

  private static DynamicTest only(Conformance conformance) {
    List<DynamicTest> tests = conformance.scopes(SCOPE).tests().toList();
    assertThat(tests).extracting(DynamicTest::getDisplayName).containsExactly(SCOPE);
    return tests.get(0);
  }

  private static Engine uncopyable(Rules rules) {
    Engine engine = new JavaEngine(rules);
    return (move, id) -> engine.apply(move, id);
  }
}
