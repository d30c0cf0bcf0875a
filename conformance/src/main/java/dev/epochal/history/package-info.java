/**
 * Histories of calls, and what was observed as they ran. These are plain data types that the rest
 * of the harness shares.
 */
@NullMarked
package dev.epochal.history;

import org.jspecify.annotations.NullMarked;
