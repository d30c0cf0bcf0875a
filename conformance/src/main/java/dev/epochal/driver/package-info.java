/** Drivers: engines in another process, which speak JSON Lines on standard input and output. */
@NullMarked
package dev.epochal.driver;

import org.jspecify.annotations.NullMarked;
