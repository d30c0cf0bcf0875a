/**
 * The adapters to TLC and its parser. Only {@code internal} touches their classes; the types here
 * are all that the rest of Epochal sees.
 */
@NullMarked
package dev.epochal.tla;

import org.jspecify.annotations.NullMarked;
