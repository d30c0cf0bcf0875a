package dev.epochal.model;

import dev.epochal.support.Lazy;
import dev.epochal.support.Scratch;
import dev.epochal.tla.Tlc;
import java.util.Map;
import java.util.function.Supplier;

/** This JVM's one copy of TLC. */
public final class SharedTlc {
  private static final Supplier<Tlc> ONE = Lazy.of(SharedTlc::primed);

  private SharedTlc() {}

  public static Tlc get() {
    return ONE.get();
  }

  /**
   * TLC orders words as it first met them, and its searches and walks follow that order. So it
   * meets the shipped ones first, whatever it is asked for later.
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
