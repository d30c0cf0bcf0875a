package dev.epochal.search;

import dev.epochal.engines.Decoder;
import dev.epochal.engines.Encoder;
import dev.epochal.engines.Numbering;
import dev.epochal.history.Move;
import dev.epochal.tla.TlaValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/** The calls that the spec offers at a step of a walk, to be tried in a random order. */
final class OfferedCalls {
  /**
   * An offered call, whole or in pieces as the walk's weights say.
   *
   * @param call the same call as a value of the spec
   * @param kind its kind and its node, which a walk picks before the arguments
   */
  record Offer(Move move, Object call, String kind, int weight, long digest)
      implements Comparable<Offer> {
    /** TLC's own order of a set differs from run to run, and a seed must give the same walk. */
    @Override
    public int compareTo(Offer other) {
      int order = kind.compareTo(other.kind);
      return order != 0 ? order : Long.compare(digest, other.digest);
    }
  }

  private final CallWeights weights;
  private final Numbering numbers;
  private final Decoder decoder;
  private final Map<Long, Offer> known = new HashMap<>();
  private final List<Offer> offered = new ArrayList<>();

  OfferedCalls(CallWeights weights, Numbering numbers) {
    this.weights = weights;
    this.numbers = numbers;
    decoder = new Decoder(numbers);
  }

  private Offer of(int node, TlaValue call) {
    Offer offer = known.get(call.digest() + node);
    if (offer == null) {
      Move given = new Move(numbers.node(node), decoder.call(call));
      Move move = weights.asMade(given);
      offer =
          new Offer(
              move,
              move.call().op() == given.call().op() ? call : new Encoder(numbers).call(move, 0),
              CallWeights.kindOf(move) + move.node(),
              weights.weightOf(move),
              call.digest());
      known.put(call.digest() + node, offer);
    }
    return offer;
  }

  void add(int node, TlaValue calls) {
    for (TlaValue call : calls.elements()) {
      offered.add(of(node, call));
    }
  }

  /**
   * Tries the added calls in a weighted random order until one is made, and then forgets them all.
   */
  boolean makeOne(Random random, Predicate<Offer> make) {
    List<List<Offer>> kinds = takeByKind();
    while (!kinds.isEmpty()) {
      List<Offer> kind = kinds.remove(pick(kinds, random));
      Collections.shuffle(kind, random);
      for (Offer offer : kind) {
        if (make.test(offer)) {
          return true;
        }
      }
    }
    return false;
  }

  private List<List<Offer>> takeByKind() {
    Collections.sort(offered);
    List<List<Offer>> kinds = new ArrayList<>();
    String last = "";
    for (Offer offer : offered) {
      if (!offer.kind().equals(last)) {
        kinds.add(new ArrayList<>());
        last = offer.kind();
      }
      kinds.get(kinds.size() - 1).add(offer);
    }
    offered.clear();
    return kinds;
  }

  private static int pick(List<List<Offer>> kinds, Random random) {
    int total = 0;
    for (List<Offer> kind : kinds) {
      total += kind.get(0).weight();
    }
    int drawn = random.nextInt(Math.max(1, total));
    for (int i = 0; i < kinds.size(); i++) {
      drawn -= kinds.get(i).get(0).weight();
      if (drawn < 0) {
        return i;
      }
    }
    return 0;
  }
}
