package dev.epochal.search;

import dev.epochal.engine.Epochs;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.Role;
import dev.epochal.history.Calls;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.support.Words;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Something that a scope is meant to come to, as the line Reaches in its file lists. verify fails
 * if a scope no longer does, since its promises would then hold for no good reason.
 */
public enum Situation {
  SECOND_TERM,
  RECREATE,
  ABORTED_CREATE,
  PICKUP_PRUNES,
  PICKUP_SKIPS,
  RECOVERY,
  WINDOW_CREATE,
  PLANNED_STEP_DOWN,
  UNPLANNED_STEP_DOWN,
  CHECKPOINT_WITH_ROWS,
  LATE_ENTRY,
  CRASH_IN_CHECKPOINT,
  PICKUP_WAITS_FOR_PUBLISH,
  PUBLISH_INSIDE_PICKUP,
  LEGACY_REBUILD,
  EPOCH_CARRIED,
  TWO_TABLES_QUEUED,
  SHARED_EPOCH,
  DROP_INSIDE_CHECKPOINT,
  LEFTOVER_DROPPED,
  EARLY_RELEASE,
  FAILURE,
  OVERTAKEN_PICKUP,
  THIRD_NODE,
  SUPPLIED_CHECKPOINT,
  REFUSAL;

  public String label() {
    return Words.kebab(name());
  }

  /** Adds the situations that occur in a step to those that are known. */
  static void addThoseOf(NodeState before, Move move, Observation observed, Set<Situation> known) {
    NodeState after = observed.node();
    Op op = Calls.of(move).whole();
    String table = Objects.toString(move.call().table(), "");
    if (after == null) {
      if (op == Op.CLOSE && before.checkpointing() != null) {
        known.add(CRASH_IN_CHECKPOINT);
      }
      return;
    }
    boolean adopts = op == Op.PICKUP && !after.last().equals(before.last());
    boolean writes = op == Op.CHECKPOINT && !after.last().equals(before.last());
    boolean creates = op == Op.CREATE && after.tables().size() > before.tables().size();
    boolean stepsUp = before.role() == Role.FOLLOWER && after.role() == Role.LEADER;
    boolean stepsDown = before.role() == Role.LEADER && after.role() == Role.FOLLOWER;
    boolean inWindow = before.stepDownTs() != Epochs.NONE;
    boolean legacy = before.stableEpoch() == Epochs.NONE;
    for (Situation situation : values()) {
      if (!known.contains(situation)
          && switch (situation) {
            case SECOND_TERM -> stepsUp && before.last().sequence() > 0;
            case RECREATE ->
                creates
                    && (before.queue().containsKey(table)
                        || before.last().tables().containsKey(table));
            case ABORTED_CREATE -> op == Op.DROP && entries(after) < entries(before);
            case PICKUP_PRUNES -> adopts && entries(after) < entries(before);
            case PICKUP_SKIPS ->
                adopts
                    && after.last().tables().keySet().stream()
                        .map(after.tables()::get)
                        .anyMatch(local -> local == null || local.stable() == null);
            case RECOVERY ->
                adopts
                    && before.last().sequence() == 0
                    && after.tables().size() > before.tables().size();
            case WINDOW_CREATE -> creates && inWindow;
            case PLANNED_STEP_DOWN -> stepsDown && inWindow;
            case UNPLANNED_STEP_DOWN -> stepsDown && !inWindow;
            case CHECKPOINT_WITH_ROWS ->
                writes
                    && after.last().tables().values().stream()
                        .anyMatch(stored -> !stored.rows().isEmpty());
            case LATE_ENTRY -> creates && before.checkpointing() != null;
            case CRASH_IN_CHECKPOINT -> false;
            case PICKUP_WAITS_FOR_PUBLISH ->
                op == Op.PICKUP && observed.guard().equals("schema-lock");
            case PUBLISH_INSIDE_PICKUP ->
                op == Op.PUBLISH
                    && before.pickingUp() != null
                    && !after.queue().equals(before.queue());
            case LEGACY_REBUILD -> stepsUp && legacy && entries(after) > 0;
            case EPOCH_CARRIED -> writes && legacy && after.last().epoch() != Epochs.NONE;
            case TWO_TABLES_QUEUED -> after.queue().size() > 1;
            case SHARED_EPOCH ->
                op == Op.PUBLISH
                    && before.queue().entrySet().stream()
                        .anyMatch(
                            queue ->
                                !queue.getKey().equals(table)
                                    && queue.getValue().stream()
                                        .anyMatch(entry -> entry.epoch() == move.call().value()));
            case DROP_INSIDE_CHECKPOINT ->
                op == Op.DROP
                    && before.checkpointing() != null
                    && after.tables().size() < before.tables().size();
            case LEFTOVER_DROPPED ->
                op == Op.DROP && before.role() == Role.FOLLOWER && entries(after) < entries(before);
            case EARLY_RELEASE -> op == Op.EVICT && !after.equals(before);
            case FAILURE -> observed.guard().equals("failed-midway");
            case OVERTAKEN_PICKUP ->
                adopts && after.last().sequence() < observed.shared().sequence();
            case THIRD_NODE -> move.node().equals("c") && (creates || adopts);
            case SUPPLIED_CHECKPOINT -> adopts && move.given() != null;
            case REFUSAL -> observed.outcome() == Outcome.Kind.EINVAL;
          }) {
        known.add(situation);
      }
    }
  }

  private static int entries(NodeState node) {
    return node.queue().values().stream().mapToInt(List::size).sum();
  }
}
