package dev.epochal.model;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.epochal.support.BadInput;
import dev.epochal.support.NoVerdict;
import dev.epochal.support.Scratch;
import dev.epochal.support.Watchdog;
import dev.epochal.support.Words;
import dev.epochal.tla.Configuration;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Evaluator;
import dev.epochal.tla.Model;
import dev.epochal.tla.TlcFailure;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A spec with the proposals that redefine some of its rules.
 *
 * @param arguments the proposals as the user named them
 * @param proposals every proposal module that is needed, the named ones and those they build on
 * @param redefined for each redefined rule, the module whose definition counts
 * @param parser gives {@link #parsed}
 * @param rewritten the text that TLC gets in place of a file's own
 * @param procedure what the client does otherwise than the careful one
 */
public record RuleSet(
    String name,
    Spec spec,
    List<String> arguments,
    List<Source> proposals,
    SortedMap<String, Source> redefined,
    Supplier<ParsedSpec> parser,
    Map<String, String> rewritten,
    Optional<Procedure> procedure) {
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
          "LeastIdBeside",
          "CalmCalls",
          "Owed",
          "Outline",
          "OpenCalls",
          "OpenOptions",
          "Opening",
          "Live",
          "Trimmed",
          "InNode",
          "InCheckpoint",
          "InLog",
          "Ranks",
          "IdRanks",
          "Choices",
          "ProgressBeyond");

  public static RuleSet current(Spec spec) {
    return named(CURRENT, spec);
  }

  /** A spec's own rules, under another name. */
  public static RuleSet named(String name, Spec spec) {
    return new RuleSet(
        name,
        spec,
        List.of(),
        List.of(),
        new TreeMap<>(),
        spec::parsed,
        Map.of(),
        Optional.empty());
  }

  /** The rules under the proposals, each given as a file or by a shipped proposal's name. */
  public static RuleSet of(Spec spec, List<String> proposals) {
    List<String> named = proposals.stream().filter(proposal -> !proposal.equals(CURRENT)).toList();
    if (named.isEmpty() && spec.folder().isEmpty()) {
      return current(spec);
    }
    return Watchdog.guard(
        () -> "reading the rules",
        () ->
            (named.isEmpty()
                    ? current(spec)
                    : new ProposalLoader(spec, ExtensionPoint.ENGINE).load(named))
                .checked());
  }

  private RuleSet checked() {
    if (spec.folder().isPresent()) {
      SideEffects.refuseIn(parsed());
    }
    SortCheck sorts = SortCheck.of(this);
    return with(
        AddedNumbers.module(this, sorts.node())
            .map(text -> Map.of(AddedNumbers.FILE, text))
            .orElseGet(() -> withUnreadFieldsConstant(sorts)),
        procedure);
  }

  /** An edited spec may read an added field in any of its modules. */
  private Map<String, String> withUnreadFieldsConstant(SortCheck sorts) {
    UnreadFields unread = new UnreadFields(parsed(), proposals, sorts.implicitReads());
    return proposals.stream()
        .filter(source -> spec.folder().isEmpty())
        .collect(toMap(source -> source.name() + ".tla", unread::withConstantValues));
  }

  /** Whether an added field holds an id or a sequence number. */
  public boolean addsNumbers() {
    return rewritten.containsKey(AddedNumbers.FILE);
  }

  /** These rules, for a client that follows the procedures: files, or shipped ones' names. */
  public RuleSet following(List<String> procedures) {
    if (procedures.isEmpty()) {
      return this;
    }
    return Watchdog.guard(
        () -> "reading the procedure",
        () -> {
          Procedure own = Procedure.of(spec, procedures);
          SortCheck.of(this).check(own);
          // A procedure may read a field that no rule does.
          return with(addsNumbers() ? rewritten : Map.of(), Optional.of(own));
        });
  }

  /** These rules, for a client that follows no procedure. */
  public RuleSet forTheUsualClient() {
    return with(rewritten, Optional.empty());
  }

  private RuleSet with(Map<String, String> texts, Optional<Procedure> client) {
    return new RuleSet(name, spec, arguments, proposals, redefined, parser, texts, client);
  }

  /** Whether the spec stands as it is, for the engine and for the client. */
  public boolean isCurrent() {
    return proposals.isEmpty() && procedure.isEmpty();
  }

  /** Its name, or the folder of an edited spec. */
  public String title() {
    return spec.folder()
        .map(folder -> proposals.isEmpty() ? folder : name + " in " + folder)
        .orElse(name);
  }

  /** The words that follow a verdict or a scope, unless these are the current rules. */
  public String under() {
    return (proposals.isEmpty() ? "" : " under " + name)
        + procedure.map(own -> " with " + own.name()).orElse("");
  }

  /** The options that choose these rules on the command line. */
  public String options() {
    return Stream.of(
            spec.folder().stream().map(folder -> "--spec " + Words.shell(folder)),
            arguments.stream().map(proposal -> "--proposal " + Words.shell(proposal)),
            procedure.stream()
                .flatMap(own -> own.modules().arguments.stream())
                .map(own -> "--client " + Words.shell(own)))
        .flatMap(options -> options)
        .collect(joining(" "));
  }

  /** The engine, its rules and the proposals. */
  public ParsedSpec parsed() {
    return parser.get();
  }

  public SortedSet<String> guards() {
    return parsed().guards();
  }

  /** The rules that a proposal redefines, in the spec's order. */
  public List<Rule> redefinedRules() {
    return redefined.isEmpty()
        ? List.of()
        : parsed().rules().stream().filter(rule -> redefined.containsKey(rule.name())).toList();
  }

  /** The definition of a rule that counts. */
  public Definition definition(Rule rule) {
    Source proposal = redefined.get(rule.name());
    return proposal == null
        ? rule.definition()
        : parsed().definition(proposal.name(), rule.name()).orElseThrow();
  }

  /** The files that stock TLC needs for a scope. */
  public SortedMap<String, String> files(Scope scope) {
    return files(scope.module(), scope.config(), scope.definitions());
  }

  private SortedMap<String, String> files(String module, Configuration config, String definitions) {
    SortedMap<String, String> files = new TreeMap<>();
    spec.modules().forEach(source -> files.put(source.name() + ".tla", source.text()));
    files.putAll(rewritten);
    // TLC substitutes only what the root module defines, so each redefinition gets a wrapper there.
    StringBuilder wrappers = new StringBuilder(definitions);
    Configuration substituted = config;
    Set<String> instances = new LinkedHashSet<>();
    for (RuleSet extension : extensionsOf(module)) {
      extension.proposals.forEach(
          source -> files.putIfAbsent(source.name() + ".tla", source.text()));
      extension.redefined.values().forEach(source -> instances.add(source.name()));
      for (Rule rule : extension.redefinedRules()) {
        String call =
            rule.name()
                + (rule.parameters().isEmpty()
                    ? ""
                    : rule.parameters().stream()
                        .map(p -> p + "_")
                        .collect(joining(", ", "(", ")")));
        wrappers.append(
            "Proposed%s == From%s!%1$s\n".formatted(call, extension.definition(rule).module()));
        substituted = substituted.withSubstitution(rule.name(), "Proposed" + rule.name());
      }
    }
    files.put(Model.ROOT + ".tla", ParsedSpec.root(module, instances, wrappers.toString()));
    files.put(Model.ROOT + ".cfg", substituted.text());
    return files;
  }

  /** The wild client has no obligations to change. */
  private List<RuleSet> extensionsOf(String module) {
    return Stream.concat(
            Stream.of(this),
            procedure.filter(own -> !module.equals("MCWild")).map(Procedure::modules).stream())
        .toList();
  }

  /** Loads History under these rules. */
  public Evaluator evaluator() {
    return evaluator("History", Configuration.EMPTY);
  }

  /** Loads a scope's client under these rules. */
  public Evaluator evaluator(Scope scope) {
    return evaluator(scope.module(), scope.config());
  }

  private Evaluator evaluator(String module, Configuration config) {
    try (Scratch scratch = Scratch.open()) {
      scratch.write(files(module, config, ""));
      Model model = new Model(scratch.folder(), MEMOIZED, spec.isInterpreted());
      return new GuardedEvaluator(
          this,
          Watchdog.guard(
              () -> "loading the definitions that have no parameters" + under(),
              () -> SharedTlc.get().evaluator(model)));
    } catch (TlcFailure failure) {
      requireParses(module);
      throw blame(failure);
    }
  }

  /** The words for an evaluation that was stopped, in this redefined rule if that is known. */
  public String evaluating(Optional<String> rule) {
    return extensionsOf("History").stream()
        .flatMap(
            extension ->
                rule
                    .filter(extension.redefined::containsKey)
                    .flatMap(name -> extension.parsed().rule(name))
                    .map(extension::placeOf)
                    .stream())
        .map(place -> "evaluating " + place)
        .findFirst()
        .orElse("evaluating the rules" + under());
  }

  /** Fails with the place of a syntax or naming error in the module, or in any that it needs. */
  public void requireParses(String module) {
    ParsedSpec.of(
        sources(), module, proposals.stream().map(Source::name).toList(), ExtensionPoint.ENGINE);
  }

  /** A failure inside a proposal is the user's to mend; any other leaves no verdict. */
  public RuntimeException blame(TlcFailure failure) {
    Optional<BadInput> inProposal = Source.locate(failure, ownModules().toList());
    if (inProposal.isPresent()) {
      return inProposal.get();
    }
    String message =
        Source.locate(failure, sources()).map(Throwable::getMessage).orElse(failure.getMessage());
    String advice =
        redefined.isEmpty()
            ? procedure.map(own -> own.modules().whereRedefined()).orElse("")
            : whereRedefined()
                + " A condition is TRUE or FALSE, guards stand in << >>, and an effect is a node.";
    return new NoVerdict("TLC failed under " + name + ": " + message + advice, failure);
  }

  /**
   * A rule that gives the wrong kind of value fails where the spec uses it, and not in its file.
   */
  String whereRedefined() {
    return redefined.isEmpty()
        ? ""
        : redefinedRules().stream()
            .map(this::placeOf)
            .collect(joining(", ", "\nCheck what the redefined rules give: ", "."));
  }

  private String placeOf(Rule rule) {
    Definition own = definition(rule);
    return own.name() + " at " + parsed().source(own.module()).origin() + ":" + own.extent().line();
  }

  private List<Source> sources() {
    return Stream.concat(spec.modules().stream(), ownModules()).toList();
  }

  private Stream<Source> ownModules() {
    return extensionsOf("History").stream().flatMap(extension -> extension.proposals.stream());
  }
}
