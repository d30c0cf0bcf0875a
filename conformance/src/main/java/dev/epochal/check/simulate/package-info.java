/** Long random behaviours of the spec's client, replayed on an engine. */
@NullMarked
package dev.epochal.check.simulate;

import org.jspecify.annotations.NullMarked;
