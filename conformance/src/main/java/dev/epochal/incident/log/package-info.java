/** The steps of a run as a log shows them, and the reader of recorded logs in JSON Lines. */
@NullMarked
package dev.epochal.incident.log;

import org.jspecify.annotations.NullMarked;
