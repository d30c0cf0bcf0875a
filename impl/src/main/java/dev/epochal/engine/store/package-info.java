/** A checkpoint store that outlives its process. */
@NullMarked
package dev.epochal.engine.store;

import org.jspecify.annotations.NullMarked;
