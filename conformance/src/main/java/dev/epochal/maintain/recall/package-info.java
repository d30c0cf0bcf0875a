/** Measures how often a review calls a harmful slip worse. */
@NullMarked
package dev.epochal.maintain.recall;

import org.jspecify.annotations.NullMarked;
