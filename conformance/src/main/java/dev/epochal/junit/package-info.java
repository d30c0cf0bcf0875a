/** The entry point for checking an engine from a JUnit 5 test. */
@NullMarked
package dev.epochal.junit;

import org.jspecify.annotations.NullMarked;
