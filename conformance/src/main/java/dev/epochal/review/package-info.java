/** Says what a proposal or a procedure breaks, fixes and otherwise changes. */
@NullMarked
package dev.epochal.review;

import org.jspecify.annotations.NullMarked;
