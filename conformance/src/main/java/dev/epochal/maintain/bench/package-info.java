/** How fast the checks are, as ratios within one run. */
@NullMarked
package dev.epochal.maintain.bench;

import org.jspecify.annotations.NullMarked;
