/** Turns explorations and scenario runs into verdicts: on the promises, and on conformance. */
@NullMarked
package dev.epochal.verify;

import org.jspecify.annotations.NullMarked;
