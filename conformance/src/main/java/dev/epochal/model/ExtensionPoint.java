package dev.epochal.model;

import java.util.Set;

/**
 * A part of the spec whose definitions a user may redefine: a proposal redefines the engine's
 * rules, and a procedure the client's obligations.
 *
 * @param noun what the user's module is called in messages
 * @param root the module to parse in order to get this whole part
 * @param rules the module whose definitions, with those that it extends, may be redefined
 * @param vocabulary the module that the user's module extends, and that cannot be redefined
 * @param fixed further definitions that cannot be redefined
 * @param folder the folder of spec/ that holds the shipped modules of this kind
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
