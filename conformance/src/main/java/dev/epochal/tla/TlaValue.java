package dev.epochal.tla;

import java.util.List;
import java.util.Map;

/** A TLA+ value. */
public interface TlaValue {
  TlaValue field(String name);

  /** A function's value at a number, or a sequence's element, counted from 1. */
  TlaValue at(int index);

  int asInt();

  boolean asBoolean();

  String asString();

  /** The elements of a set or a sequence. */
  List<TlaValue> elements();

  /** How many fields or elements it has. */
  int size();

  /**
   * How large each field of a record is: a number, or the most that a set or function has or holds.
   */
  Map<String, Integer> magnitudes();

  /** Whether this is the empty function, which the spec calls Nil. */
  boolean isNil();

  /** A 64-bit hash that is the same for equal values, in any run. */
  long digest();
}
