/** Rebuilds a cluster's history from what WiredTiger logs unpatched. It judges nothing. */
@NullMarked
package dev.epochal.incident.verbose;

import org.jspecify.annotations.NullMarked;
