package dev.epochal.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.testing.Fixtures.Ran;

final class Verdicts {
  private Verdicts() {}

  static void assertVerdict(Ran ran, int exit, String start) {
    assertThat(ran.verdict()).startsWith(start);
    assertThat(ran.exit()).isEqualTo(exit);
  }

  static void assertWorse(Ran ran, String... says) {
    assertVerdict(ran, 1, "WORSE");
    assertThat(ran.out()).contains(says);
  }
}
