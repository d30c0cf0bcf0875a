package dev.epochal.tla;

import java.nio.file.Path;
import java.util.Set;

/**
 * A model for TLC: a folder of modules, with the root module {@code Run.tla} and its {@code
 * Run.cfg}.
 *
 * @param memoized the operators whose results compiled code caches; they must read no variable
 * @param interpreted whether TLC's interpreter evaluates everything, so that nothing is compiled
 */
public record Model(Path folder, Set<String> memoized, boolean interpreted) {
  public static final String ROOT = "Run";
}
