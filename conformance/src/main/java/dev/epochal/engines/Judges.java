package dev.epochal.engines;

import java.util.concurrent.ConcurrentLinkedDeque;
import dev.epochal.spec.RuleSet;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Function;

/** Judges of one rule set for several threads. An evaluator serves one thread at a time. */
public final class Judges {
  private final RuleSet rules;
  private final Deque<Judge> idle = new ConcurrentLinkedDeque<>();

  /** The first judge is lent out too, so its owner must not use it meanwhile. */
  public Judges(Judge first) {
    rules = first.rules();
    idle.add(first);
  }

  public <T> T use(Function<Judge, T> work) {
    Judge judge = Objects.requireNonNullElseGet(idle.poll(), () -> new Judge(rules));
    T result = work.apply(judge);
    idle.push(judge);
    return result;
  }
}
