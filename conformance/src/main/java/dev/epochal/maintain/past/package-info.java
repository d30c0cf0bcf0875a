/** Reviews of the rules that WiredTiger had, nearly had, or might have had. */
@NullMarked
package dev.epochal.maintain.past;

import org.jspecify.annotations.NullMarked;
