/** The things that can run a history, behind one interface: the Java engine and the spec. */
@NullMarked
package dev.epochal.engines;

import org.jspecify.annotations.NullMarked;
