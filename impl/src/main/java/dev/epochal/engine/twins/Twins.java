package dev.epochal.engine.twins;

import dev.epochal.engine.Rules;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a twin by the name of its proposal. */
public final class Twins {
  private static final Map<String, Rules> BY_NAME =
      Map.ofEntries(
          Map.entry("step-up-by-checkpoint-epoch", new StepUpByCheckpointEpoch()),
          Map.entry("no-checkpoint-floor", new NoCheckpointFloor()),
          Map.entry("prune-before-record", new PruneBeforeRecord()),
          Map.entry("no-epoch-boundary", new NoEpochBoundary()),
          Map.entry("discard-covered-publish", new DiscardCoveredPublish()),
          Map.entry("prune-by-reach", new PruneByReach()),
          Map.entry("full-epoch-boundary", new FullEpochBoundary()),
          Map.entry("hardened", new Hardened()),
          Map.entry("record-before-prune", new RecordBeforePrune()),
          Map.entry("record-before-prune-locked", new RecordBeforePruneLocked()));

  private Twins() {}

  /** The twin with this name, such as {@code no-epoch-boundary}. */
  public static Optional<Rules> named(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  /** Every twin's name, in alphabetical order. */
  public static List<String> names() {
    return BY_NAME.keySet().stream().sorted().toList();
  }
}
