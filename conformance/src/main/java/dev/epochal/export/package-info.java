/** Exports scenarios and scopes for other tools. */
@NullMarked
package dev.epochal.export;

import org.jspecify.annotations.NullMarked;
