/** Reads the spec, scopes, proposals and procedures, and refuses what cannot be checked soundly. */
@NullMarked
package dev.epochal.model;

import org.jspecify.annotations.NullMarked;
