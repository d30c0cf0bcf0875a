/** The TLA+ side as files: the spec, its scopes, and the proposals that redefine its rules. */
@NullMarked
package dev.epochal.model;

import org.jspecify.annotations.NullMarked;
