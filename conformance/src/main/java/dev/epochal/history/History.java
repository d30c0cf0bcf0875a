package dev.epochal.history;

import java.util.List;

/** A sequence of calls, with the mode in which their client runs its nodes. */
public record History(List<Move> moves, Mode mode) {}
