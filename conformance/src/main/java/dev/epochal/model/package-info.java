/**
 * Reads the spec, its scopes, and the user's proposals and procedures, and refuses those that
 * cannot be checked soundly.
 */
@NullMarked
package dev.epochal.model;

import org.jspecify.annotations.NullMarked;
