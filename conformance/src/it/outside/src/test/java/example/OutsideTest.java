package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.epochal.engine.IdSource;
import dev.epochal.engine.MemoryStore;
import dev.epochal.engine.Node;
import dev.epochal.engine.Role;
import dev.epochal.engine.Rules;
import dev.epochal.engine.twins.Twins;
import dev.epochal.junit.Conformance;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class OutsideTest {
  @Test
  void theEngineSharesATable() {
    MemoryStore store = new MemoryStore();
    try (Node leader = Node.open(Role.LEADER, store, IdSource.random())) {
      leader.create("orders");
      leader.checkpoint();
    }
    assertEquals(Set.of("orders"), store.newest().tables().keySet());
  }

  @TestFactory
  Stream<DynamicTest> theEngineConforms() {
    return Conformance.of(new Rules() {}).scopes("races").tests();
  }

  @Test
  void anEngineWithAnOldBugDoesNot() {
    Rules old = Twins.named("no-checkpoint-floor").orElseThrow();
    DynamicTest races = Conformance.of(old).scopes("races").tests().toList().get(0);

    AssertionError failure = assertThrows(AssertionError.class, races.getExecutable());
    assertTrue(failure.getMessage().contains("not-above-checkpoint"), failure.getMessage());
  }
}
