/** Checks a recorded run of any engine against the spec. */
@NullMarked
package dev.epochal.check.validate;

import org.jspecify.annotations.NullMarked;
