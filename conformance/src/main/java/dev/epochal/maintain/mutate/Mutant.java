package dev.epochal.maintain.mutate;

import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;

/**
 * The spec with one small fault.
 *
 * @param name what was changed
 * @param guard the guard that it drops, or nothing
 * @param aim the promise that it was written to break, or nothing
 */
public record Mutant(String name, String guard, String target, Spec spec) {
  RuleSet rules() {
    return RuleSet.named(name, spec);
  }
}
