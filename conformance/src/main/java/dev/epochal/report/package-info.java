/** The contents of a report, and a renderer for each output format. */
@NullMarked
package dev.epochal.report;

import org.jspecify.annotations.NullMarked;
