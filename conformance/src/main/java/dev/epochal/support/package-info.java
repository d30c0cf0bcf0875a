/**
 * Utilities for every other package: errors, text files, JSON, scratch folders, child JVMs and
 * limits.
 */
@NullMarked
package dev.epochal.support;

import org.jspecify.annotations.NullMarked;
