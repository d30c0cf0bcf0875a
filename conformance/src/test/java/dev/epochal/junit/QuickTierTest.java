package dev.epochal.junit;

import dev.epochal.engine.Rules;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * The Java engine on every distinct step of the quick tier. Run make verify first, to fill the
 * cache.
 */
@Tag("slow")
class QuickTierTest {
  @TestFactory
  Stream<DynamicTest> theEngineConforms() {
    return Conformance.of(Rules.CURRENT).tests();
  }
}
