package dev.epochal.tla.values;

import dev.epochal.support.Digest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import util.UniqueString;

/** A string. Strings are interned, so there is one object for each text. */
public final class Str extends Value {
  private static final Map<String, Str> ALL = new ConcurrentHashMap<>();
  private static final AtomicInteger COUNT = new AtomicInteger();

  /** This string's number, counted from zero, which lets an array serve as a map from strings. */
  public final int index = COUNT.getAndIncrement();

  final UniqueString word;

  private Str(String text) {
    word = UniqueString.uniqueStringOf(text);
  }

  public static Str of(String text) {
    Str known = ALL.get(text);
    return known != null ? known : ALL.computeIfAbsent(text, Str::new);
  }

  @Builtin
  @SuppressWarnings("ReferenceEquality")
  public boolean isSameString(Str other) {
    return this == other;
  }

  @Override
  public String asString() {
    return word.toString();
  }

  @Override
  int compareTo(Value other) {
    return word.compareTo(((Str) other).word);
  }

  @Override
  long computeDigest() {
    return asString().chars().asLongStream().reduce(3, Digest::mix);
  }

  @Override
  boolean hasTheContentOf(Value other) {
    return other instanceof Str string && isSameString(string);
  }
}
