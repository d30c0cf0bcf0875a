/** Drives TLC's own classes. Each instance of TLC is loaded with its own copy of this package. */
@NullMarked
package dev.epochal.tla.tlc;

import org.jspecify.annotations.NullMarked;
