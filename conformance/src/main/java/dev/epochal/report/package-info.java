/** One model of a report, and a renderer for each format. */
@NullMarked
package dev.epochal.report;

import org.jspecify.annotations.NullMarked;
