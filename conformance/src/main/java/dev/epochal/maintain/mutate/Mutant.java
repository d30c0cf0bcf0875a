package dev.epochal.maintain.mutate;

import dev.epochal.model.Spec;

/**
 * The spec with one small fault planted in it.
 *
 * @param name says what was changed
 * @param guard the guard that it drops, or an empty string
 * @param target the promise that it was written to break, or an empty string
 */
public record Mutant(String name, String guard, String target, Spec spec) {}
