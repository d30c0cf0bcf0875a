/** Runs the Java engine on real threads and a real folder, kills it, and checks what is left. */
@NullMarked
package dev.epochal.maintain.stress;

import org.jspecify.annotations.NullMarked;
