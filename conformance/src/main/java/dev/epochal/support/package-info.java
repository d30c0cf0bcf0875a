/** What every other package may use: the two ways to fail, text files, and scratch folders. */
@NullMarked
package dev.epochal.support;

import org.jspecify.annotations.NullMarked;
