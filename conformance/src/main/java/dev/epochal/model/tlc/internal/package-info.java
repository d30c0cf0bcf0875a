/** The one package that touches TLC's classes. It is loaded anew, with TLC, for each use. */
@NullMarked
package dev.epochal.model.tlc.internal;

import org.jspecify.annotations.NullMarked;
