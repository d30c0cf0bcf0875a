package dev.epochal.tla;

import java.util.List;

/**
 * An operator as the parser found it.
 *
 * @param tokens its words and signs in order, without the comments between them
 */
public record Definition(
    String name,
    String module,
    List<String> parameters,
    boolean local,
    Term body,
    List<Extent> tokens) {
  public Extent extent() {
    return tokens.get(0).through(tokens.get(tokens.size() - 1));
  }
}
