package dev.epochal.tla;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The content of a TLC configuration file.
 *
 * @param sections the names that follow each keyword other than CONSTANTS
 * @param constants the constants in the file's order, which affects the order of TLC's search
 * @param substitutions lines such as {@code Rule <- Other}
 */
public record Configuration(
    Map<String, List<String>> sections,
    Map<String, Constant> constants,
    List<String> substitutions) {
  public static final Configuration EMPTY = new Configuration(Map.of(), Map.of(), List.of());

  /**
   * The value of a constant. A number, a Boolean, a quoted string or a model value has a text. A
   * set has members and an empty text.
   */
  public record Constant(String text, List<Constant> members) {
    public static Constant of(int number) {
      return new Constant(Integer.toString(number), List.of());
    }

    public static Constant of(String word) {
      return new Constant('"' + word + '"', List.of());
    }

    public static Constant of(Collection<String> words) {
      return new Constant("", words.stream().map(Constant::of).toList());
    }

    /** Returns the strings in this set, without their quotes. */
    public List<String> words() {
      return members.stream().map(member -> StringUtils.unwrap(member.text, '"')).toList();
    }

    @Override
    public String toString() {
      return text.isEmpty()
          ? members.stream().map(Constant::toString).collect(joining(", ", "{", "}"))
          : text;
    }
  }

  /** Reads configurations with TLC's own parser, so that both understand them alike. */
  public interface Reader {
    /** The reader keeps no state that affects a search, so one instance serves for every file. */
    Reader SHARED = IsolatingLoader.instance("ConfigReader", Reader.class);

    /** Reads a scope's configuration, and refuses whatever would hide a part of its search. */
    Configuration read(String origin, String text);
  }

  public List<String> section(String keyword) {
    return sections.getOrDefault(keyword, List.of());
  }

  public Configuration withSection(String keyword, List<String> names) {
    return new Configuration(with(sections, keyword, names), constants, substitutions);
  }

  public Configuration withConstant(String name, Constant value) {
    return new Configuration(sections, with(constants, name, value), substitutions);
  }

  public Configuration withSubstitution(String name, String substitute) {
    return new Configuration(
        sections,
        constants,
        Stream.concat(substitutions.stream(), Stream.of(name + " <- " + substitute)).toList());
  }

  /** Writes the configuration as TLC reads it. */
  public String text() {
    StringBuilder text = new StringBuilder();
    sections.forEach(
        (keyword, names) -> text.append(keyword + " " + String.join(" ", names) + "\n"));
    text.append("CONSTANTS\n");
    constants.forEach((name, value) -> text.append("    " + name + " = " + value + "\n"));
    substitutions.forEach(line -> text.append("    " + line + "\n"));
    return text.toString();
  }

  private static <V> Map<String, V> with(Map<String, V> map, String key, V value) {
    Map<String, V> edited = new LinkedHashMap<>(map);
    edited.put(key, value);
    return edited;
  }
}
