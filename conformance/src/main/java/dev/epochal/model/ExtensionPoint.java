package dev.epochal.model;

import java.util.Set;

/**
 * A part of the spec whose definitions a user's module may redefine.
 *
 * @param root the module that has it whole
 * @param rules the module that, with those it extends, has the definitions
 * @param vocabulary the module below them, which a user's module extends
 * @param fixed definitions among them that are not to be redefined
 * @param folder where the shipped modules of this kind are
 */
record ExtensionPoint(
    String noun, String root, String rules, String vocabulary, Set<String> fixed, String folder) {
  static final ExtensionPoint ENGINE =
      new ExtensionPoint("proposal", "Engine", "Rules", "State", Set.of(), "proposals");
  static final ExtensionPoint CLIENT =
      new ExtensionPoint(
          "procedure",
          "History",
          "Obligations",
          "Log",
          Set.of("ObligationList", "Summary", "Breaches"),
          "procedures");
}
