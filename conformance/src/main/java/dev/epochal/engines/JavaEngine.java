package dev.epochal.engines;

import dev.epochal.engine.Checkpoint;
import dev.epochal.engine.Core;
import dev.epochal.engine.Op;
import dev.epochal.engine.Rules;
import dev.epochal.engine.twins.Twins;
import dev.epochal.history.Move;
import dev.epochal.history.Observation;
import dev.epochal.model.RuleSet;
import java.util.Arrays;
import java.util.Optional;

/**
 * The Java engine as an {@link Engine}: one {@link Core} for each node, around one store. It uses
 * only the engine's public methods.
 */
public final class JavaEngine implements Engine.Copyable {
  /** A node that has been called, with its name. */
  private record Named(String name, JavaNode node) {}

  private final Rules rules;

  // Copies of this engine share the array, so a call replaces it instead of changing it.
  private Named[] nodes = {};
  private Checkpoint shared = Checkpoint.EMPTY;

  public JavaEngine(Rules rules) {
    this.rules = rules;
  }

  /** The Java rules that match a rule set of the spec, if it has a twin. */
  public static Optional<Rules> twinOf(String ruleSet) {
    return ruleSet.equals(RuleSet.CURRENT) ? Optional.of(Rules.CURRENT) : Twins.named(ruleSet);
  }

  @Override
  public Observation apply(Move move, long id) {
    return call(move, id).observation();
  }

  @Override
  public long digestAfter(Move move, long id) {
    return call(move, id).digest();
  }

  @Override
  public boolean knows(Op op) {
    return true;
  }

  @Override
  public JavaEngine copy() {
    JavaEngine copy = new JavaEngine(rules);
    copy.nodes = nodes;
    copy.shared = shared;
    return copy;
  }

  private JavaNode.Made call(Move move, long id) {
    int place = 0;
    while (place < nodes.length && !nodes[place].name().equals(move.node())) {
      place++;
    }
    JavaNode node = place < nodes.length ? nodes[place].node() : new JavaNode(new Core(rules));
    JavaNode.Made made = node.call(move, id, shared);
    nodes = Arrays.copyOf(nodes, Math.max(nodes.length, place + 1));
    nodes[place] = new Named(move.node(), made.after);
    shared = made.shared;
    return made;
  }
}
