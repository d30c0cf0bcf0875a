package dev.epochal.search;

import java.util.Random;
import java.util.function.UnaryOperator;

/**
 * A random behaviour that has yet to be made. Rule sets that take its steps alike make the same
 * calls in it.
 *
 * @param settles whether the cluster turns calm at its end
 */
public record Behaviour(Habits habits, long seed, boolean settles) {
  private static final int SETTLES_EVERY = 5;

  /** One with at most so many nodes, names and calls. */
  public static Behaviour draw(Random random, int nodes, int tables, int length) {
    return new Behaviour(
        Habits.draw(random, nodes, tables, length),
        random.nextLong(),
        random.nextInt(SETTLES_EVERY) == 0);
  }

  public Behaviour with(UnaryOperator<Habits> bent) {
    return new Behaviour(bent.apply(habits), seed, settles);
  }
}
