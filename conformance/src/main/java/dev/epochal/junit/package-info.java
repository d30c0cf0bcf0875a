/** Conformance as JUnit 5 dynamic tests. */
@NullMarked
package dev.epochal.junit;

import org.jspecify.annotations.NullMarked;
