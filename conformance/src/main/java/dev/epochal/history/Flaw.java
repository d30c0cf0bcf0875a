package dev.epochal.history;

/**
 * One way in which a step broke a promise.
 *
 * @param sentence what is wrong, in the history's own names and numbers
 */
public record Flaw(String promise, String kind, Harm harm, String sentence) {}
