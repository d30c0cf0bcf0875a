/** Java twins of the proposals: rules that WiredTiger had, or nearly had. */
@NullMarked
package dev.epochal.engine.twins;

import org.jspecify.annotations.NullMarked;
