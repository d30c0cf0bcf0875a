/**
 * The schema-epoch protocol. {@link dev.epochal.engine.Node} is the thread-safe library; {@link
 * dev.epochal.engine.Core} is the same engine without threads, one atomic step at a time; {@link
 * dev.epochal.engine.Rules} holds every guard and effect, and a twin overrides some of them.
 *
 * <p>Epochs and timestamps are unsigned {@code long}s throughout.
 */
@NullMarked
package dev.epochal.engine;

import org.jspecify.annotations.NullMarked;
