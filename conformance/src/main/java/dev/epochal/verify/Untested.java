package dev.epochal.verify;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.epochal.engines.Judge;
import dev.epochal.model.ParsedSpec;
import dev.epochal.model.Procedure;
import dev.epochal.model.Rule;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Source;
import dev.epochal.model.Spec;
import dev.epochal.search.Explorer;
import dev.epochal.support.Lazy;
import dev.epochal.tla.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a search has left untried in a user's modules. A branch that nothing took may be a good
 * result, as when an assertion never fires. One that a larger search might take is no result.
 */
public final class Untested {
  private static final String ADVICE =
      "To get a verdict, review it with a limit that a search can reach, such as 2, tested in an IF or a"
          + " Guard. Or widen the search with --tables, --ops or --rows.";

  private final RuleSet rules;
  private final Set<String> watched;
  private final Set<String> taken;
  private final List<Site> sites = new ArrayList<>();

  /** Only the branches that a client with a log has {@code taken} count: no other has promises. */
  public Untested(Judge judge, Set<String> taken) {
    this.taken = taken;
    rules = judge.rules();
    watched = judge.evaluator().branches();
    Stream<String> edited =
        rules.spec().folder().isPresent()
            ? rules.parsed().rules().stream().map(Rule::module)
            : Stream.empty();
    sites.addAll(
        Site.allIn(rules.parsed(), Stream.concat(names(rules), edited).distinct().toList()));
    rules
        .procedure()
        .map(Procedure::modules)
        .ifPresent(own -> sites.addAll(Site.allIn(own.parsed(), names(own).toList())));
  }

  /**
   * The rules that these searches evaluated and the branches that they took, but for the wild
   * client's.
   */
  public static Set<String> takenIn(List<Explorer.Result> results) {
    return results.stream()
        .filter(result -> !result.scope().isWild())
        .flatMap(result -> result.found().rulesUsed().stream())
        .collect(toSet());
  }

  /** Whether any of these branches was left untaken. */
  public boolean lacksAnyOf(Collection<String> branches) {
    return branches.stream()
        .anyMatch(branch -> watched.contains(branch) && !taken.contains(branch));
  }

  public boolean hasAnUntakenBranch() {
    return sites.stream().anyMatch(this::hasAnUntakenBranch);
  }

  /** A line for each condition that has not gone both ways, and what to make of them. */
  public List<String> notes() {
    List<String> notes =
        sites.stream()
            .filter(this::hasAnUntakenBranch)
            .map(
                site ->
                    "Never %s: %s, at %s."
                        .formatted(
                            !isUntaken(site, false)
                                ? "true"
                                : isUntaken(site, true) ? "evaluated" : "false",
                            text(site),
                            place(site)))
            .distinct()
            .collect(toCollection(ArrayList::new));
    if (sizeInDoubt().isPresent()) {
      notes.add(ADVICE);
    } else if (!notes.isEmpty()) {
      notes.add(
          "For a new assertion that is a good result. What any other such branch does is untested.");
    }
    return notes;
  }

  /** The first place that only the size of the search may have kept from mattering, as a clause. */
  public Optional<String> sizeInDoubt() {
    Supplier<Set<String>> shipped = Lazy.of(this::shippedCode);
    return sites.stream()
        .flatMap(site -> doubt(site).stream())
        .filter(site -> !shipped.get().contains(code(site)))
        .findFirst()
        .map(
            site ->
                "%s at %s depends on a size or a count that the search may never have reached"
                    .formatted(text(site), place(site)));
  }

  private Optional<Site> doubt(Site site) {
    if (Counting.isALimit(site)) {
      return Optional.of(Counting.comparisonOf(site)).filter(test -> !wentBothWays(test));
    } else if (Counting.bindsMany(site)) {
      List<Site> conditions =
          Stream.concat(site.inside(), bearingOf(site)).filter(this::isWatched).toList();
      return Optional.of(site)
          .filter(
              unused ->
                  conditions.isEmpty() || conditions.stream().anyMatch(this::hasAnUntakenBranch));
    }
    boolean isAnAddedFlag =
        Counting.isAdded(site.term) && decidedBy(site).anyMatch(this::isWatched);
    return Optional.of(site)
        .filter(
            unused ->
                (isAnAddedFlag || Counting.counts(site))
                    && !wentBothWays(site)
                    && bearingOf(site).anyMatch(this::hasAnUntakenBranch));
  }

  private boolean wentBothWays(Site test) {
    return decidedBy(test)
        .anyMatch(condition -> isWatched(condition) && !hasAnUntakenBranch(condition));
  }

  /** The terms that can be both true and false only if this one can. */
  private static Stream<Site> decidedBy(Site test) {
    return test
        .reaching(
            (from, to) ->
                from.isABody()
                    || to.term.is("\\lnot")
                    || to.term.is(Term.LET)
                    || isOverAllNames(to.term))
        .stream();
  }

  private static Stream<Site> bearingOf(Site site) {
    return site.reaching((from, to) -> true).stream();
  }

  /** There is always some name, so such a quantifier is never decided by an empty set. */
  private static boolean isOverAllNames(Term term) {
    return (term.is("$BoundedExists") || term.is("$BoundedForall"))
        && term.binders().stream()
            .map(Term.Binder::range)
            .allMatch(range -> range != null && range.is("Names"));
  }

  private boolean isWatched(Site site) {
    return watched.contains(site.branch(true).toString());
  }

  private boolean hasAnUntakenBranch(Site site) {
    return isUntaken(site, true) || isUntaken(site, false);
  }

  private boolean isUntaken(Site site, boolean outcome) {
    return isWatched(site) && !taken.contains(site.branch(outcome).toString());
  }

  /** A definition that is copied word for word from the shipped spec changes nothing. */
  private Set<String> shippedCode() {
    ParsedSpec shipped =
        Spec.shipped().parsed(rules.procedure().isPresent() ? "History" : "Engine");
    return shipped.moduleNames().stream()
        .flatMap(module -> shipped.definitions(module).stream())
        .map(shipped::code)
        .collect(toSet());
  }

  private String code(Site site) {
    return rules
        .procedure()
        .map(Procedure::modules)
        .filter(own -> own.proposals().contains(site.module))
        .orElse(rules)
        .parsed()
        .code(site.owner);
  }

  private static Stream<String> names(RuleSet layer) {
    return layer.proposals().stream().map(Source::name);
  }

  private static String place(Site site) {
    return site.module.name() + ".tla:" + site.term.extent().line();
  }

  private static String text(Site site) {
    return StringUtils.abbreviateMiddle(
        StringUtils.normalizeSpace(site.module.at(site.term.extent())), "...", 60);
  }
}
