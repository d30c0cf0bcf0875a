package dev.epochal.tla;

import java.nio.file.Path;
import java.util.Set;

/**
 * A folder that holds modules, a root module {@code Run.tla} and its {@code Run.cfg}.
 *
 * @param memoized pure operators whose results are worth remembering, when they are compiled
 * @param interpreted whether TLC's interpreter evaluates it all, and nothing is compiled
 */
public record Model(Path folder, Set<String> memoized, boolean interpreted) {
  public static final String ROOT = "Run";
}
