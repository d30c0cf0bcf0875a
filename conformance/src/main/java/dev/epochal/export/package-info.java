/** Scenarios and scopes, written for other tools. */
@NullMarked
package dev.epochal.export;

import org.jspecify.annotations.NullMarked;
