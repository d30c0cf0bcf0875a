/** Checks one set of rules: that it keeps the promises, and that the Java engine agrees with it. */
@NullMarked
package dev.epochal.verify;

import org.jspecify.annotations.NullMarked;
