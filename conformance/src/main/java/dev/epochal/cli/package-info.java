/** The command line. */
@NullMarked
package dev.epochal.cli;

import org.jspecify.annotations.NullMarked;
