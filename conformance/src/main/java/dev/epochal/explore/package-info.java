/** Explores scopes with TLC in child JVMs, replays their transitions, and caches what was found. */
@NullMarked
package dev.epochal.explore;

import org.jspecify.annotations.NullMarked;
