package dev.epochal.maintain.stress;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.CheckpointStore;
import dev.epochal.engine.IdSource;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Node;
import dev.epochal.engine.NodeState;
import dev.epochal.engine.Op;
import dev.epochal.engine.Outcome;
import dev.epochal.engine.RefusedException;
import dev.epochal.engine.Role;
import dev.epochal.engine.Rules;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** A node and its client, which keeps the obligations of spec/Obligations.tla. */
final class Replica {
  /** Thrown when a node's tables and rows differ from those of the client's log. */
  static final class Loss extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Loss(String message) {
      super(message);
    }
  }

  final String name;
  final Node node;
  private final ClientLog log;

  /** Entries up to this tick are not replayed, since the node's first checkpoint has them. */
  private final long skipped;

  private int replayed;
  private volatile long stable;
  private volatile boolean issues;

  /** Opens a follower on the newest checkpoint. */
  Replica(String name, CheckpointStore store, Rules rules, Recording recording) {
    this.name = name;
    log = recording.log;
    node =
        Node.open(
            Role.FOLLOWER, store, IdSource.random(), rules, s -> recording.add(name, s, issues));
    node.pickup();
    skipped = ClientLog.tickOfEpoch(state().last().epoch());
    requireLogUpTo(skipped, "opened on checkpoint " + state().last().sequence());
    raise(skipped);
  }

  /** Applies the log's next entry, if there is one. This is not thread-safe. */
  void replay() {
    if (replayed == log.size()) {
      return;
    }
    ClientLog.Entry entry = log.get(replayed++);
    if (entry.tick() > skipped) {
      switch (entry.op()) {
        case SET -> raise(entry.tick());
        case WRITE -> node.write(entry.table(), ClientLog.ts(entry.tick()));
        case CREATE -> node.create(entry.table());
        default -> node.drop(entry.table());
      }
      if (entry.op() == Op.CREATE || entry.op() == Op.DROP) {
        node.publish(entry.table(), ClientLog.epoch(entry.tick()));
      }
    }
  }

  /** Picks up the newest checkpoint if the node has applied and published all that it covers. */
  void adoptIfReady(Checkpoint newest) {
    if (stable >= ClientLog.tickOfEpoch(newest.epoch())) {
      node.pickup();
    }
  }

  /** Applies the rest of the log and adopts the newest checkpoint, so that the node may lead. */
  void catchUp() {
    while (replayed < log.size()) {
      replay();
    }
    node.pickup();
    requireLogUpTo(Long.MAX_VALUE, "caught up");
    issues = true;
  }

  /**
   * Steps up, and raises the stable values to the end of the log. No checkpoint then falls between
   * a create and a drop that this node replayed.
   */
  void stepUp() {
    node.stepUp();
    raise(log.stableLimit());
  }

  /** Creates, drops or writes to a table. No other thread may be working on that table. */
  void work(String table, Random random) {
    Optional<ClientLog.Entry> latest = log.latest(table);
    if (latest.isEmpty() || latest.get().op() == Op.DROP) {
      // A name is used again only once its drop is stable.
      if (latest.isEmpty() || latest.get().tick() <= log.stable()) {
        node.create(table);
        publish(table);
      }
    } else if (random.nextBoolean()) {
      long tick = log.reserve();
      node.write(table, ClientLog.ts(tick));
      log.finish(tick);
    } else {
      dropUnlessBusy(table);
    }
  }

  void raise(long tick) {
    if (tick > stable) {
      node.set(Marks.EMPTY.withStableEpoch(ClientLog.epoch(tick)).withStableTs(ClientLog.ts(tick)));
      stable = tick;
    }
  }

  /** Sets the boundary of a step-down, and returns its tick. No operation may be under way. */
  long planStepDown() {
    long tick = log.reserve();
    node.set(
        Marks.EMPTY.withStepDownEpoch(ClientLog.epoch(tick)).withStepDownTs(ClientLog.ts(tick)));
    log.finish(tick);
    return tick;
  }

  void stepDown(long boundary) {
    raise(boundary);
    node.checkpoint();
    node.stepDown();
    issues = false;
    replayed = log.size();
  }

  private void dropUnlessBusy(String table) {
    try {
      node.drop(table);
    } catch (RefusedException refusal) {
      if (refusal.kind() == Outcome.Kind.EBUSY) {
        return;
      }
      throw refusal;
    }
    publish(table);
  }

  private void publish(String table) {
    long tick = log.latest(table).orElseThrow().tick();
    node.publish(table, ClientLog.epoch(tick));
    log.finish(tick);
  }

  private void requireLogUpTo(long tick, String when) {
    List<String> differences = log.differences(state(), tick);
    if (!differences.isEmpty()) {
      throw new Loss("On node " + name + ", " + when + ", " + String.join("; ", differences) + ".");
    }
  }

  private NodeState state() {
    return node.snapshot().orElseThrow();
  }
}
