package dev.epochal.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * A named operator that a proposal may redefine.
 *
 * @param place where WiredTiger has it, or nothing
 * @param definition its text
 */
public record Rule(
    String name,
    String module,
    List<String> parameters,
    String meaning,
    String place,
    String definition) {
  private static final String PLACE = "WiredTiger: ";
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?m)((?:^\\\\\\*.*\\n)*)^(([A-Z]\\w*)(?:\\((.*?)\\))?\\s*==.*\\n(?:\\h+.*\\n)*)");

  /**
   * The definitions that are not LOCAL in Rules and in the modules that it extends, but for State.
   */
  public static List<Rule> allOf(Spec spec) {
    Map<String, Source> modules =
        spec.modules().stream().collect(Collectors.toMap(Source::name, module -> module));
    Map<String, Rule> rules = new LinkedHashMap<>();
    collect(modules, "Rules", rules);
    return List.copyOf(rules.values());
  }

  public String signature() {
    return name + (parameters.isEmpty() ? "" : "(" + String.join(", ", parameters) + ")");
  }

  private static void collect(Map<String, Source> modules, String name, Map<String, Rule> rules) {
    Source module = modules.get(name);
    if (module == null || name.equals("State")) {
      return;
    }
    module.imports().forEach(imported -> collect(modules, imported, rules));
    DEFINITION
        .matcher(module.text())
        .results()
        .forEach(
            match -> {
              String comment = StringUtils.normalizeSpace(match.group(1).replace("\\*", " "));
              List<String> parameters =
                  match.group(4) == null ? List.of() : List.of(match.group(4).split("\\s*,\\s*"));
              rules.putIfAbsent(
                  match.group(3),
                  new Rule(
                      match.group(3),
                      name,
                      parameters,
                      StringUtils.substringBefore(comment, PLACE).strip(),
                      StringUtils.substringAfter(comment, PLACE),
                      match.group(2).stripTrailing()));
            });
  }
}
