/** Runs scenario files on the spec and on an engine. */
@NullMarked
package dev.epochal.run;

import org.jspecify.annotations.NullMarked;
