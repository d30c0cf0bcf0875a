/**
 * Compiles a model that TLC has loaded to JVM bytecode. It works for any TLA+, and knows nothing of
 * epochs.
 *
 * <p>{@code Compiler} is the entry point. {@code Translator} turns SANY's tree into the small
 * language of {@code Expr}, with the help of {@code Constructs} for the built-in forms and {@code
 * Actions} for the next-state relation. {@code ClassGenerator} and {@code Emitter} turn that into
 * classes, which {@code CodeCache} shares among all the models in a JVM.
 *
 * <p>Compiled code either returns the value that TLC's interpreter would return, or throws. When it
 * throws, its caller asks the interpreter, which computes the value or reports the error. So
 * compiled code can simply throw on an error, on a set too large to list, or on a construct that is
 * not translated.
 */
@NullMarked
package dev.epochal.tla.compiler;

import org.jspecify.annotations.NullMarked;
