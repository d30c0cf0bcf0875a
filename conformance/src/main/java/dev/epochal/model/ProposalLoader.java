package dev.epochal.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.epochal.support.BadInput;
import dev.epochal.support.Words;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Model;
import dev.epochal.tla.TlcFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Loads proposals or procedures, and decides which definition of each rule is in force. */
final class ProposalLoader {
  private static final Set<String> STANDARD =
      Set.of("Naturals", "Integers", "Sequences", "FiniteSets", "Bags", "TLC");
  private static final Pattern FROM_C = Pattern.compile("!=|&&|\\|\\||[ (]![\\w(]|(==|\\.\\w).*==");
  private static final Pattern UNKNOWN = Pattern.compile("Unknown operator: `(?:\\w+!)?(\\w+)'");
  private static final Pattern CLASH =
      Pattern.compile("already defined|ultiply-defined|ultiple declarations");

  private final Spec spec;
  private final ExtensionPoint point;
  private final List<Source> shipped;
  private final Set<String> specModules = new TreeSet<>(STANDARD);
  private final Map<String, Source> modules = new LinkedHashMap<>();

  ProposalLoader(Spec spec, ExtensionPoint point) {
    this.spec = spec;
    this.point = point;
    shipped = spec.shippedFor(point);
    spec.modules().forEach(module -> specModules.add(module.name()));
    specModules.add(Model.ROOT);
  }

  RuleSet load(List<String> arguments) {
    List<Source> named = arguments.stream().map(this::find).toList();
    named.forEach(this::add);
    ParsedSpec parsed = parse();
    ProposalLint.refuseSideEffects(parsed);
    modules.values().stream()
        .filter(module -> !shipped.contains(module))
        .forEach(module -> refuseEditsBeside(module, parsed));
    modules.values().forEach(module -> new ProposalLint(module, parsed).check());
    SortedMap<String, Source> redefined = new TreeMap<>();
    named.forEach(proposal -> merge(redefined, definitions(proposal.name(), parsed), Set.of()));
    String name =
        named.stream().map(proposal -> Words.kebab(proposal.name())).collect(joining("+"));
    List<Source> all = List.copyOf(modules.values());
    return new RuleSet(
        name, spec, arguments, all, redefined, () -> parsed, Map.of(), Optional.empty());
  }

  private Source find(String argument) {
    Path file = Path.of(argument);
    if (Files.exists(file) || !argument.matches("[\\w-]+")) {
      return Source.read(file);
    }
    List<String> names = shipped.stream().map(proposal -> Words.kebab(proposal.name())).toList();
    String missing = argument + ": no such file, and no shipped " + point.noun() + " of that name.";
    return shipped(argument)
        .orElseThrow(() -> new BadInput(missing + Words.suggestion(argument, names)));
  }

  private Optional<Source> shipped(String name) {
    return shipped.stream()
        .filter(proposal -> Words.kebab(proposal.name()).equals(Words.kebab(name)))
        .findFirst();
  }

  private void add(Source module) {
    Source known = modules.putIfAbsent(module.name(), module);
    if (specModules.contains(module.name())
        || (known != null && !known.text().equals(module.text()))) {
      throw module.error(
          "MODULE", "the module name " + module.name() + " is taken; choose another");
    }
    for (String name : known == null ? module.imports() : List.<String>of()) {
      if (specModules.contains(name)) {
        continue;
      }
      Path sibling = Path.of(module.origin()).resolveSibling(name + ".tla");
      boolean isShipped = shipped.contains(module);
      Optional<Source> found =
          !isShipped && Files.exists(sibling) ? Optional.of(Source.read(sibling)) : shipped(name);
      if (found.filter(source -> source.name().equals(name)).isEmpty()) {
        List<String> valid =
            Stream.concat(specModules.stream(), shipped.stream().map(Source::name)).toList();
        throw module.error(name, Words.unknown("module", name, valid));
      }
      add(found.get());
    }
  }

  /**
   * Refuses an edited copy of a spec module in the proposal's folder. Stock TLC would read that
   * copy, so the author may expect its edits to take effect, but Epochal would ignore them.
   */
  private void refuseEditsBeside(Source proposal, ParsedSpec parsed) {
    for (String name : new TreeSet<>(parsed.moduleNames())) {
      Path file = Path.of(proposal.origin()).resolveSibling(name + ".tla");
      if (specModules.contains(name) && Files.isRegularFile(file)) {
        Source copy = Source.read(file);
        List<String> changed =
            spec.with(name + ".tla", copy.text()).changesFrom(spec, name, point.root());
        if (!changed.isEmpty()) {
          throw copy.error(
              changed.get(0),
              "this copy of %s.tla changes %s, but a %s is read with the spec's own. Move it away, or give an edited spec with --spec DIR"
                  .formatted(name, String.join(", ", changed), point.noun()));
        }
      }
    }
  }

  private ParsedSpec parse() {
    List<Source> all = Stream.concat(spec.modules().stream(), modules.values().stream()).toList();
    try {
      return new ParsedSpec(all, point.root(), modules.keySet(), point);
    } catch (TlcFailure failure) {
      if (renameClashingNames()) {
        return parse();
      }
      String cause =
          Source.locate(failure, all)
              .map(Throwable::getMessage)
              .orElse(modules.values().iterator().next().origin() + ":1: " + failure.getMessage());
      throw new BadInput(cause + hint(String.valueOf(failure.getMessage())) + hintFromC(failure));
    }
  }

  /** Renames the user's private names that the spec defines too. Returns false if none clash. */
  private boolean renameClashingNames() {
    ParsedSpec plain = plainSpec();
    // A helper that has a rule's name is left for the lint, which explains that mistake.
    Set<String> taken =
        plain.moduleNames().stream()
            .flatMap(module -> plain.definitions(module).stream())
            .filter(definition -> !definition.local() && plain.rule(definition.name()).isEmpty())
            .map(Definition::name)
            .collect(toSet());
    Map<String, Source> before = Map.copyOf(modules);
    modules.replaceAll((name, module) -> module.avoiding(taken));
    return !modules.equals(before);
  }

  private ParsedSpec plainSpec() {
    return ParsedSpec.of(spec.modules(), point.root(), List.of(), point);
  }

  /** Adds a hint if the failing line has an operator of C, which SANY would not explain. */
  private String hintFromC(TlcFailure failure) {
    boolean written =
        failure.places().stream()
            .filter(place -> modules.containsKey(place.module()))
            .map(place -> requireNonNull(modules.get(place.module())).line(place.line()))
            .anyMatch(line -> FROM_C.matcher(line).find());
    return written ? " For C's ==, !=, &&, || and !, TLA+ has =, #, /\\, \\/ and ~." : "";
  }

  private String hint(String cause) {
    Matcher unknown = UNKNOWN.matcher(cause);
    if (!unknown.find()) {
      return CLASH.matcher(cause).find()
          ? " To redefine a rule, write EXTENDS %s and LOCAL Old == INSTANCE %s."
              .formatted(point.vocabulary(), point.rules())
          : "";
    }
    String name = unknown.group(1);
    ParsedSpec plain = plainSpec();
    if (plain.rule(name).isPresent()) {
      return " Reach today's rule as Old!%s, after LOCAL Old == INSTANCE %s."
          .formatted(name, point.rules());
    }
    List<String> words =
        Stream.concat(
                plain.rules().stream().map(Rule::definition),
                Stream.of("State", point.vocabulary())
                    .flatMap(module -> plain.definitions(module).stream()))
            .filter(word -> !word.local())
            .map(Definition::name)
            .toList();
    return words.contains(name)
        ? " Add EXTENDS " + point.vocabulary() + "."
        : Words.suggestion(name, words);
  }

  /**
   * Maps each rule that a proposal redefines to the module that defines it. The proposal's own
   * definitions override those of the proposals that it builds on.
   */
  private Map<String, Source> definitions(String name, ParsedSpec parsed) {
    Source module = requireNonNull(modules.get(name));
    Map<String, Source> own = new TreeMap<>();
    parsed.definitions(module.name()).stream()
        .filter(definition -> !definition.local())
        .forEach(definition -> own.put(definition.name(), module));
    Map<String, Source> all = new TreeMap<>();
    module.imports().stream()
        .filter(modules::containsKey)
        .forEach(base -> merge(all, definitions(base, parsed), own.keySet()));
    all.putAll(own);
    return all;
  }

  /**
   * Adds {@code more} to {@code all}, and refuses two definitions of one rule unless a third
   * overrides both. TLC would silently use the last of them.
   */
  private static void merge(
      Map<String, Source> all, Map<String, Source> more, Set<String> overridden) {
    more.forEach(
        (rule, source) -> {
          Source other = all.put(rule, source);
          if (other != null && !other.name().equals(source.name()) && !overridden.contains(rule)) {
            throw source.error(
                rule,
                "%s is also redefined at %s:%d; write one proposal that says how the two combine"
                    .formatted(rule, other.origin(), other.lineOf(rule)));
          }
        });
  }
}
