/** Checks a recorded run of any engine against the spec. */
@NullMarked
package dev.epochal.incident;

import org.jspecify.annotations.NullMarked;
