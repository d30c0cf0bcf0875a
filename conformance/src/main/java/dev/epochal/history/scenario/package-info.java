/** The scenario file format: reading it, and writing it. */
@NullMarked
package dev.epochal.history.scenario;

import org.jspecify.annotations.NullMarked;
