/** Checks logs against the spec, and finds the histories that end in a symptom. */
@NullMarked
package dev.epochal.incident;

import org.jspecify.annotations.NullMarked;
