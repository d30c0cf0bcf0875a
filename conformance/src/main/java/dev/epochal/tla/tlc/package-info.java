/**
 * Drives TLC's and SANY's own classes. Each instance of TLC has its own copy of this package,
 * loaded by {@code IsolatingLoader}.
 */
@NullMarked
package dev.epochal.tla.tlc;

import org.jspecify.annotations.NullMarked;
