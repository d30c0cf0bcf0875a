/**
 * The things that can run a history, behind one interface: any engine, and the spec as its judge.
 */
@NullMarked
package dev.epochal.engines;

import org.jspecify.annotations.NullMarked;
