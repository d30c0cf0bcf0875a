/** The scenario file format: reading it, and writing it. */
@NullMarked
package dev.epochal.scenario;

import org.jspecify.annotations.NullMarked;
