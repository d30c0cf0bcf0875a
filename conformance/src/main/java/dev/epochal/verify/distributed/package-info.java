/** Searches one scope on several machines, with TLC's own distributed mode. */
@NullMarked
package dev.epochal.verify.distributed;

import org.jspecify.annotations.NullMarked;
