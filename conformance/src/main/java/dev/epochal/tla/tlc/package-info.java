/** The one package that touches TLC's classes. It is loaded anew, with TLC, for each use. */
@NullMarked
package dev.epochal.tla.tlc;

import org.jspecify.annotations.NullMarked;
