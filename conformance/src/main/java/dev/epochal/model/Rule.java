package dev.epochal.model;

import dev.epochal.tla.Definition;
import java.util.List;

/**
 * A named operator that a proposal may redefine.
 *
 * @param place where WiredTiger has it, or nothing
 */
public record Rule(Definition definition, String meaning, String place) {
  public String name() {
    return definition.name();
  }

  public String module() {
    return definition.module();
  }

  public List<String> parameters() {
    return definition.parameters();
  }

  public String signature() {
    return name() + (parameters().isEmpty() ? "" : "(" + String.join(", ", parameters()) + ")");
  }
}
