/**
 * Looks for harm: has TLC search scopes, makes random walks, shrinks counterexamples, and compares
 * two designs.
 */
@NullMarked
package dev.epochal.search;

import org.jspecify.annotations.NullMarked;
