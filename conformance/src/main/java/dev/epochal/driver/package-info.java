/**
 * Compares the spec with a driver: an engine in another process, which reads and writes JSON Lines.
 */
@NullMarked
package dev.epochal.driver;

import org.jspecify.annotations.NullMarked;
