package dev.epochal.model;

import dev.epochal.support.Lazy;
import dev.epochal.support.Scratch;
import dev.epochal.tla.Tlc;
import java.util.Map;
import java.util.function.Supplier;

/** The one instance of TLC that this JVM uses for parsing and evaluating. */
public final class SharedTlc {
  private static final Supplier<Tlc> ONE = Lazy.of(SharedTlc::primed);

  private SharedTlc() {}

  public static Tlc get() {
    return ONE.get();
  }

  /**
   * TLC orders strings by when it first saw them, and searches and random walks follow that order.
   * Parsing the shipped spec first makes the order the same whatever this JVM is asked to do later.
   */
  private static Tlc primed() {
    Tlc tlc = Tlc.fresh();
    try (Scratch scratch = Scratch.open()) {
      Spec.shipped()
          .modules()
          .forEach(source -> scratch.write(Map.of(source.name() + ".tla", source.text())));
      tlc.parse(scratch.folder(), "MCLiveness");
      tlc.parse(scratch.folder(), "MCWild");
    }
    return tlc;
  }
}
