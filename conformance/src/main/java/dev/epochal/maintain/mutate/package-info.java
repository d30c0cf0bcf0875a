/** Plants faults in the spec, and finds out which check catches each. */
@NullMarked
package dev.epochal.maintain.mutate;

import org.jspecify.annotations.NullMarked;
