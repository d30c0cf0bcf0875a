/**
 * Questions put to the model: what a rule change does, which obligations matter, what causes a
 * symptom.
 */
@NullMarked
package dev.epochal.check.review;

import org.jspecify.annotations.NullMarked;
