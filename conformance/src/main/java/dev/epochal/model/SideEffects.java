package dev.epochal.model;

import dev.epochal.tla.Term;
import java.util.Set;
import java.util.TreeSet;

/** Refuses the operators of the standard module TLC that have a side effect or a random result. */
final class SideEffects {
  private static final Set<String> PURE =
      Set.of(":>", "@@", "Assert", "Permutations", "SortSeq", "TLCEval", "ToString");

  private static final String WHY =
      " is not allowed: a definition must give the same value for the same arguments, and do nothing else";

  private SideEffects() {}

  static void refuseIn(ParsedSpec parsed) {
    for (String module : new TreeSet<>(parsed.moduleNames())) {
      for (Term term : parsed.terms(module).toList()) {
        if (term.home().equals("TLC") && !PURE.contains(term.operator())) {
          throw parsed.source(module).error(term, term.operator() + WHY);
        }
      }
    }
  }
}
