/**
 * Rebuilds a cluster's history from the verbose logs of an unpatched WiredTiger. Judging that
 * history is left to the parent package.
 */
@NullMarked
package dev.epochal.incident.verbose;

import org.jspecify.annotations.NullMarked;
