package dev.epochal.search;

import dev.epochal.support.Digest;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded behaviours as one rule set makes them, kept in the cache. To replay one's steps under
 * other rules costs a small part of what it costs to choose and judge its calls.
 */
public record Rehearsal(Cache cache, SimulatedClient walker, long seed) {
  /** A review that stops at its first harm makes at most so many in vain. */
  private static final int BATCH = 20;

  /** A behaviour, and the steps that it had. */
  public record Made(Behaviour behaviour, StepTree steps) {}

  /** Gives the first behaviours of this length, in turn. */
  public void forEach(int count, int length, Consumer<Made> action) {
    for (int first = 0; first < count; first += BATCH) {
      batch(first, length).limit(count - first).forEach(action);
    }
  }

  private Stream<Made> batch(long first, int length) {
    List<Long> which = List.of(seed, first, (long) length);
    Random random = new Random(Digest.of(which));
    List<Behaviour> drawn =
        Stream.generate(
                () -> Behaviour.draw(random, walker.scope.nodes(), walker.scope.tables(), length))
            .limit(BATCH)
            .toList();
    Cache.Entry<StepTree[]> kept = cache.behaviours(walker.rules, walker.scope, which);
    StepTree[] steps =
        kept.get()
            .orElseGet(
                () -> {
                  StepTree[] made = drawn.stream().map(this::make).toArray(StepTree[]::new);
                  kept.put(made);
                  return made;
                });
    return IntStream.range(0, BATCH).mapToObj(i -> new Made(drawn.get(i), steps[i]));
  }

  private StepTree make(Behaviour behaviour) {
    Walk walk = walker.start(behaviour.habits()).wander(new Random(behaviour.seed()));
    if (behaviour.settles()) {
      walk.settle();
    }
    return StepTree.of(walk.trace());
  }
}
