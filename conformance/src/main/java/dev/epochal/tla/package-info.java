/**
 * Parses TLA+, evaluates it and searches it with TLC. The rest of Epochal sees only the types in
 * this package. Only the subpackages use TLC's own classes.
 */
@NullMarked
package dev.epochal.tla;

import org.jspecify.annotations.NullMarked;
