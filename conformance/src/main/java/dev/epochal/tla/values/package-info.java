/**
 * The immutable TLA+ values that compiled code works on, with TLA+'s built-in operators as their
 * methods. A method that cannot compute its result simply throws, and TLC's interpreter then takes
 * over.
 */
@NullMarked
package dev.epochal.tla.values;

import org.jspecify.annotations.NullMarked;
