package dev.epochal.history;

import java.util.List;

/** Calls in order, and what the client that made them meant. */
public record History(List<Move> moves, Mode mode) {}
