package dev.epochal.history;

import dev.epochal.engine.Call;
import dev.epochal.engine.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Remembers the settings with which each node was opened. A setting only adds an option to some of
 * the node's later calls, so the engines need not know about settings.
 */
public final class Settings {
  private static final String PRECISE = "precise_checkpoint";
  private static final String STRICT = "strict_checkpoint_metadata";

  /** The names of the settings, as WiredTiger spells them. */
  public static final List<String> NAMES = List.of(PRECISE, STRICT);

  private static final Set<Op> NEVER_STRICT =
      Set.of(Op.OPEN_LEADER, Op.PICKUP_BEGIN, Op.PICKUP_DEFER);

  private final Map<String, Set<String>> ofNode = new HashMap<>();

  public void open(String node, Set<String> settings) {
    ofNode.put(node, settings);
  }

  /**
   * The move with the option that its node's settings add. If the model has no such form of the
   * call, this throws the exception that {@code error} makes of a message.
   */
  public Move applied(Move move, Function<String, RuntimeException> error) {
    Set<String> own = ofNode.getOrDefault(move.node(), Set.of());
    Op op = move.call().op();
    if (own.contains(STRICT) && NEVER_STRICT.contains(op)) {
      String why = " is outside the model: only a whole pickup can be strict";
      throw error.apply(move.op() + " with " + STRICT + why);
    }
    Op form =
        switch (op) {
          case CHECKPOINT -> own.contains(PRECISE) ? Op.CHECKPOINT_PRECISE : op;
          case CHECKPOINT_BEGIN -> own.contains(PRECISE) ? Op.CHECKPOINT_BEGIN_PRECISE : op;
          case PICKUP -> own.contains(STRICT) ? Op.PICKUP_STRICT : op;
          default -> op;
        };
    return form == op ? move : new Move(move.node(), Call.of(form), move.given());
  }
}
