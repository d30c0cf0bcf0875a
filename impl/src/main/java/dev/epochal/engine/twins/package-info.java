/**
 * Twins: the spec's proposals written in Java, so that the engine can be compared with the spec
 * under them. They are rules that WiredTiger had, or that were proposed for it.
 */
@NullMarked
package dev.epochal.engine.twins;

import org.jspecify.annotations.NullMarked;
