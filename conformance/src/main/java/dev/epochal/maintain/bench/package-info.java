/** Measures how fast the checks are. Each measure is a ratio of two times from the same run. */
@NullMarked
package dev.epochal.maintain.bench;

import org.jspecify.annotations.NullMarked;
