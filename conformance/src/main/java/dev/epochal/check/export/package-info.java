/** Scenarios and scopes, written for other tools. */
@NullMarked
package dev.epochal.check.export;

import org.jspecify.annotations.NullMarked;
