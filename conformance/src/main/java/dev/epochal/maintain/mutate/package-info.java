/** Mutants of the spec, and which check catches each. */
@NullMarked
package dev.epochal.maintain.mutate;

import org.jspecify.annotations.NullMarked;
