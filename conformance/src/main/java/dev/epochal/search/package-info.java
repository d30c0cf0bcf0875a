/** Explores scopes with TLC in child JVMs, replays their transitions, and caches what was found. */
@NullMarked
package dev.epochal.search;

import org.jspecify.annotations.NullMarked;
