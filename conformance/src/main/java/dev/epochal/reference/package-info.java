/** The lists that a user looks things up in: the rules, the obligations and the scopes. */
@NullMarked
package dev.epochal.reference;

import org.jspecify.annotations.NullMarked;
