package dev.epochal.tla;

import java.util.List;

/**
 * The definition of an operator, as the parser read it.
 *
 * @param tokens the places of its tokens in order, without the comments between them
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
