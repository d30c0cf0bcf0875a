/** Histories of calls, and what was observed as they ran. Plain data that every part shares. */
@NullMarked
package dev.epochal.history;

import org.jspecify.annotations.NullMarked;
