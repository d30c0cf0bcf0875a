package dev.epochal.model.tlc;

import java.nio.file.Path;
import java.util.Set;

/**
 * A folder that holds modules, a root module {@code Run.tla} and its {@code Run.cfg}.
 *
 * @param memoized pure operators whose results are worth remembering; with none, TLC runs just as
 *     it is
 */
public record Model(Path folder, Set<String> memoized) {
  public static final String ROOT = "Run";

  /** The identity operator that a view is wrapped in. A hash of its argument takes its place. */
  public static final String KEY = "Key";
}
