package dev.epochal.tla.tlc;

import dev.epochal.support.NoVerdict;
import dev.epochal.tla.compiler.Compiler;
import dev.epochal.tla.compiler.Environment;
import dev.epochal.tla.values.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Checks compiled code against TLC's interpreter, which is the reference. The interpreter takes
 * over whenever compiled code throws, and it repeats a seeded sample of the other evaluations.
 */
final class CrossCheck {
  /** The largest gap in the sample. Gaps start small, so that a short run is sampled too. */
  private static final int LONGEST_GAP = 4000;

  private final Environment environment;
  private @Nullable NoVerdict disagreement;
  private boolean confirming;

  CrossCheck(Environment environment) {
    this.environment = environment;
  }

  /** Throws any disagreement again, since TLC catches it and blames the model instead. */
  void requireAgreement() {
    if (disagreement != null) {
      throw disagreement;
    }
  }

  /** Runs some work during which the interpreter checks every evaluation. */
  <T> T confirming(Supplier<T> work) {
    boolean before = confirming;
    confirming = true;
    try {
      return work.get();
    } finally {
      confirming = before;
    }
  }

  /**
   * The compiled code of one operator, view or action. Each has its own sample, so a rare one is
   * checked too.
   */
  final class Subject {
    private final String name;
    private final Compiler.Code code;
    private final BiPredicate<Value, Value> agree;
    private final Random random = new Random(1);

    /** The arguments that need no second confirmation. Many histories start with the same steps. */
    private final Set<List<Value>> confirmed = new HashSet<>();

    private long evaluations;
    private long nextInSample = 1;

    Subject(String name, Compiler.Code code, BiPredicate<Value, Value> agree) {
      this.name = name;
      this.code = code;
      this.agree = agree;
    }

    Value evaluate(Value[] arguments, Supplier<Value> interpreted) {
      boolean confirm = confirming && confirmed.add(List.of(arguments));
      int covered = environment.covered().size();
      Value result;
      try {
        result = code.run(arguments);
      } catch (RuntimeException | StackOverflowError noValue) {
        environment.leaveAll();
        return interpreted.get();
      }
      // Always check the first use of a proposal's rule or branch, since that code is untried.
      if (isInSample() || confirm || environment.covered().size() > covered) {
        compare(result, interpreted.get());
      }
      return result;
    }

    private boolean isInSample() {
      if (++evaluations < nextInSample) {
        return false;
      }
      nextInSample += 1 + random.nextInt((int) Math.min(3 * evaluations, LONGEST_GAP));
      return true;
    }

    private void compare(Value compiled, Value interpreted) {
      if (!agree.test(compiled, interpreted)) {
        int from = Math.max(0, StringUtils.indexOfDifference("" + compiled, "" + interpreted) - 60);
        disagreement =
            new NoVerdict(
                ("Epochal's compiler and TLC's interpreter disagree on %s. That is a fault in"
                        + " Epochal; --interpret does without the compiler.\n"
                        + "  compiled:    %s\n  interpreted: %s")
                    .formatted(
                        name,
                        StringUtils.abbreviate("" + compiled, from, 160),
                        StringUtils.abbreviate("" + interpreted, from, 160)));
        throw disagreement;
      }
    }
  }
}
