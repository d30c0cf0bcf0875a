/** Turns explorations and scenario runs into verdicts: on the promises, and on conformance. */
@NullMarked
package dev.epochal.check.verify;

import org.jspecify.annotations.NullMarked;
