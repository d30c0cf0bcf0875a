/**
 * Compiles a model that TLC has loaded to JVM bytecode. It knows TLA+, and nothing of epochs.
 *
 * <p>{@code Translator} turns SANY's tree into the small language of {@code Expr}, with {@code
 * Constructs} for the built-in forms and {@code Actions} for the next-state relation. {@code
 * ClassGenerator} and {@code Emitter} turn that into classes, which {@code CodeCache} shares among
 * all the models of a JVM. {@code Compiler} is the way in.
 *
 * <p>Compiled code gives the value that TLC's interpreter would give, or else it throws. It never
 * has to explain itself, because its caller then asks the interpreter. So an error, a set too large
 * to list and a construct that is not translated all need nothing but a throw.
 */
@NullMarked
package dev.epochal.tla.compiler;

import org.jspecify.annotations.NullMarked;
