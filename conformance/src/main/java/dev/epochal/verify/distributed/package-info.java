/** One scope on several machines, through TLC's own distributed mode. */
@NullMarked
package dev.epochal.verify.distributed;

import org.jspecify.annotations.NullMarked;
