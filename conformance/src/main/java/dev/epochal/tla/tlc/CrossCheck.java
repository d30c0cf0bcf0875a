package dev.epochal.tla.tlc;

import dev.epochal.support.NoVerdict;
import dev.epochal.tla.compiler.Environment;
import dev.epochal.tla.values.Value;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Holds compiled code to TLC's interpreter, which is the reference. The interpreter evaluates
 * whatever compiled code has no value for, and evaluates again a seeded sample of the rest.
 */
final class CrossCheck {
  /** The gaps in a sample start small, so that a short run has one too, and grow to this. */
  private static final int LONGEST_GAP = 4000;

  private final Environment environment;
  private @Nullable NoVerdict disagreement;

  CrossCheck(Environment environment) {
    this.environment = environment;
  }

  /** TLC takes an exception in a search for an error of the model's, so this one is kept. */
  void requireAgreement() {
    if (disagreement != null) {
      throw disagreement;
    }
  }

  /** The evaluations of one thing, which have a sample of their own. */
  final class Subject {
    private final String name;
    private final BiPredicate<Value, Value> agree;
    private final Random random = new Random(1);
    private long evaluations;
    private long nextInSample = 1;

    Subject(String name, BiPredicate<Value, Value> agree) {
      this.name = name;
      this.agree = agree;
    }

    Value evaluate(Supplier<Value> compiled, Supplier<Value> interpreted, boolean confirm) {
      int covered = environment.covered().size();
      Value result;
      try {
        result = compiled.get();
      } catch (RuntimeException | StackOverflowError noValue) {
        environment.leaveAll();
        return interpreted.get();
      }
      // The first use of a proposal's rule or branch is the first run of code that is new.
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
