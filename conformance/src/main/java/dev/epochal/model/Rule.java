package dev.epochal.model;

import dev.epochal.tla.Definition;
import java.util.List;

/**
 * An operator of the spec that a proposal may redefine.
 *
 * @param meaning the comment above its definition
 * @param place where WiredTiger's source has the same logic, or an empty string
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
