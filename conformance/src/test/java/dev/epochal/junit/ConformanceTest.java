package dev.epochal.junit;

import static dev.epochal.check.driver.Drivers.BUG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epochal.check.driver.Drivers;
import dev.epochal.engine.Rules;
import dev.epochal.engine.twins.Twins;
import dev.epochal.engines.Engine;
import dev.epochal.engines.JavaEngine;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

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
  void aDriverThatCanDoNothingFails() {
    String idle = Drivers.saying("{\"protocol\":1,\"calls\":[],\"fields\":[]}");
    assertThatThrownBy(only(Conformance.ofDriver(idle)).getExecutable()::execute)
        .hasMessageContaining("nothing was compared");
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
