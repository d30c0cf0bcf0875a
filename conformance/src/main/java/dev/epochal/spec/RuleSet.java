package dev.epochal.spec;

import static java.util.stream.Collectors.joining;

import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Scratch;
import dev.epochal.support.Words;
import dev.epochal.tlc.Evaluator;
import dev.epochal.tlc.Model;
import dev.epochal.tlc.Tlc;
import dev.epochal.tlc.TlcFailure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A spec with the proposals that redefine some of its rules.
 *
 * @param arguments the proposals as the user named them
 * @param proposals every proposal module that is needed, the named ones and those they build on
 * @param redefined for each redefined rule, the module whose definition counts
 */
public record RuleSet(
    String name,
    Spec spec,
    List<String> arguments,
    List<Source> proposals,
    SortedMap<String, Source> redefined) {
  public static final String CURRENT = "current";

  /** Pure operators that TLC meets again and again with the same arguments. */
  public static final Set<String> MEMOIZED =
      Set.of(
          "Step",
          "Act",
          "Options",
          "Calls",
          "Summary",
          "NodeIds",
          "SeqsOf",
          "Ranked",
          "KeepingIds",
          "QueueOf",
          "LeastIdBeside");

  public static RuleSet current(Spec spec) {
    return new RuleSet(CURRENT, spec, List.of(), List.of(), new TreeMap<>());
  }

  /** The rules under the proposals, each given as a file or by a shipped proposal's name. */
  public static RuleSet of(Spec spec, List<String> proposals) {
    List<String> named = proposals.stream().filter(proposal -> !proposal.equals(CURRENT)).toList();
    return named.isEmpty() ? current(spec) : new ProposalLoader(spec).load(named);
  }

  public boolean isCurrent() {
    return proposals.isEmpty();
  }

  /** The words that follow a verdict or a scope, unless these are the current rules. */
  public String under() {
    return isCurrent() ? "" : " under " + name;
  }

  /** The options that choose these rules on the command line. */
  public String options() {
    return Stream.concat(
            spec.folder().stream().map(folder -> "--spec " + Words.shell(folder)),
            arguments.stream().map(proposal -> "--proposal " + Words.shell(proposal)))
        .collect(joining(" "));
  }

  public SortedSet<String> guards() {
    return Spec.guardsIn(sources());
  }

  /** The files that stock TLC needs for a scope. */
  public SortedMap<String, String> files(Scope scope) {
    return files(scope.module(), scope.config());
  }

  /** All modules, a root module that extends the given one, and its configuration. */
  public SortedMap<String, String> files(String module, String config) {
    SortedMap<String, String> files = new TreeMap<>();
    sources().forEach(source -> files.put(source.name() + ".tla", source.text()));
    // TLC substitutes only what the root module defines, so each redefinition gets a wrapper there.
    StringBuilder root =
        new StringBuilder("---- MODULE " + Model.ROOT + " ----\nEXTENDS " + module + "\n");
    StringBuilder substitutions = new StringBuilder();
    redefined.values().stream()
        .map(Source::name)
        .distinct()
        .forEach(name -> root.append("From%s == INSTANCE %1$s\n".formatted(name)));
    for (Rule rule : Rule.allOf(spec)) {
      Source source = redefined.get(rule.name());
      if (source != null) {
        String call =
            rule.name()
                + (rule.parameters().isEmpty()
                    ? ""
                    : rule.parameters().stream()
                        .map(p -> p + "_")
                        .collect(joining(", ", "(", ")")));
        root.append("Proposed%s == From%s!%1$s\n".formatted(call, source.name()));
        substitutions.append("CONSTANT %s <- Proposed%1$s\n".formatted(rule.name()));
      }
    }
    files.put(Model.ROOT + ".tla", root + "====\n");
    files.put(Model.ROOT + ".cfg", config + "\n" + substitutions);
    return files;
  }

  /** Loads History under these rules. */
  public Evaluator evaluator() {
    return evaluator("History", "");
  }

  /** Loads a scope's client under these rules. */
  public Evaluator evaluator(Scope scope) {
    return evaluator(scope.module(), scope.config());
  }

  private Evaluator evaluator(String module, String config) {
    try (Scratch scratch = Scratch.open()) {
      scratch.write(files(module, config));
      Evaluator evaluator = Tlc.fresh().evaluator(new Model(scratch.folder(), MEMOIZED));
      return (operator, arguments) -> {
        try {
          return evaluator.call(operator, arguments);
        } catch (TlcFailure failure) {
          throw blame(failure);
        }
      };
    } catch (TlcFailure failure) {
      requireParses(module);
      throw blame(failure);
    }
  }

  /** Fails with the place of a syntax or naming error in the module, or in any that it needs. */
  public void requireParses(String module) {
    try (Scratch scratch = Scratch.open()) {
      scratch.write(files(module, ""));
      Tlc.fresh().parse(scratch.folder(), Model.ROOT);
    } catch (TlcFailure failure) {
      throw place(failure, sources())
          .orElseGet(() -> new BadInput(String.valueOf(failure.getMessage())));
    }
  }

  /** A failure inside a proposal is the user's to mend; any other leaves no verdict. */
  public RuntimeException blame(TlcFailure failure) {
    Optional<BadInput> inProposal = place(failure, proposals);
    if (inProposal.isPresent()) {
      return inProposal.get();
    }
    String message =
        place(failure, sources()).map(Throwable::getMessage).orElse(failure.getMessage());
    return new NoVerdict("TLC failed under " + name + ": " + message + suspects(), failure);
  }

  /**
   * A rule that gives the wrong kind of value fails where the spec uses it, and not in its file.
   */
  private String suspects() {
    return redefined.isEmpty()
        ? ""
        : redefined.entrySet().stream()
            .map(
                rule ->
                    rule.getKey()
                        + " at "
                        + rule.getValue().origin()
                        + ":"
                        + rule.getValue().lineOf(rule.getKey()))
            .collect(
                joining(
                    ", ",
                    "\nCheck what the redefined rules give: ",
                    ". A condition is TRUE or FALSE, guards stand in << >>, and an effect is a node."));
  }

  static Optional<BadInput> place(TlcFailure failure, List<Source> sources) {
    return failure.places().stream()
        .flatMap(
            place ->
                sources.stream()
                    .filter(source -> source.name().equals(place.module()))
                    .map(
                        source ->
                            BadInput.at(
                                source.origin(),
                                place.line(),
                                place.column(),
                                String.valueOf(failure.getMessage()))))
        .reduce((outer, inner) -> inner);
  }

  private List<Source> sources() {
    return Stream.concat(spec.modules().stream(), proposals.stream()).toList();
  }
}
