/**
 * Runs long scenarios and logs on the spec one table at a time, so that a call on one table costs
 * the same however many tables and rows there are.
 *
 * <p>The spec only compares epochs, timestamps and ids. So each table is reduced to its {@link
 * dev.epochal.slicing.TableShape}, and to the order of its numbers among the few that a call meets
 * outside the tables. That is a {@link dev.epochal.slicing.Slice}. Most tables have the same few
 * slices, so the spec is evaluated once for each and its answer is reused. SlicingTest compares the
 * results with those of a world that gives the spec all tables at once.
 */
@NullMarked
package dev.epochal.slicing;

import org.jspecify.annotations.NullMarked;
