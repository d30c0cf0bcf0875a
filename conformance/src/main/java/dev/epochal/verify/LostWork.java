package dev.epochal.verify;

import static java.util.stream.Collectors.toCollection;

import dev.epochal.history.Mode;
import dev.epochal.model.RuleSet;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Exploration;
import dev.epochal.search.Explorer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a client could get done in some mode, and now cannot in any scope of that mode. A client
 * that does nothing breaks no promise, so a search of it shows nothing.
 *
 * @param lost each lost ability, in words that follow "can no longer"
 */
public record LostWork(List<String> lost) {
  private static final List<String> HOUSEKEEPING = List.of("sweep", "verify", "evict");
  private static final List<String> CAN_WAIT = List.of("create", "drop", "write", "publish");

  /**
   * A client that cannot create, drop or checkpoint loses many other calls as a result, so those
   * three are reported first.
   */
  private static final Comparator<String> CAUSES_FIRST =
      Comparator.comparing((String ability) -> !ability.startsWith("create"))
          .thenComparing(ability -> !ability.startsWith("drop"))
          .thenComparing(ability -> !ability.startsWith("checkpoint"))
          .thenComparing(String::length);

  public static LostWork between(List<Explorer.Result> before, List<Explorer.Result> after) {
    Set<String> lost = abilities(before);
    lost.removeAll(abilities(after));
    return new LostWork(lost.stream().sorted(CAUSES_FIRST).toList());
  }

  /** What a proposal or a procedure takes from the client that these scopes have without either. */
  public static LostWork fromTheUsual(
      Explorer explorer, RuleSet usual, List<Explorer.Result> results) {
    List<Explorer.Result> before =
        explorer.cachedOrSearch(usual, results.stream().map(Explorer.Result::scope).toList());
    return new LostWork(
        Stream.concat(
                between(before, results).lost.stream(),
                stalls(results).stream().filter(Predicate.not(stalls(before)::contains)))
            .toList());
  }

  /**
   * The first loss that the client cannot do without, as a clause. It needs no housekeeping, and a
   * schema change or a write can wait until a planned step-down is over.
   */
  public Optional<String> essential() {
    return lost.stream()
        .filter(
            ability -> {
              String call = StringUtils.substringBefore(ability, " ");
              return !HOUSEKEEPING.contains(call)
                  && !(CAN_WAIT.contains(call) && ability.contains(" in the window"));
            })
        .findFirst()
        .map(ability -> "the client can no longer " + ability);
  }

  private static Set<String> abilities(List<Explorer.Result> results) {
    return inEachMode(results, found -> found.abilities().stream());
  }

  private static Set<String> stalls(List<Explorer.Result> results) {
    return inEachMode(
        results,
        found ->
            found.findings().stream()
                .filter(Counterexample::isStall)
                .map(each -> "finish its work (" + each.finding().kind() + ")"));
  }

  private static Set<String> inEachMode(
      List<Explorer.Result> results, Function<Exploration, Stream<String>> work) {
    return results.stream()
        .flatMap(
            result -> {
              Mode mode = result.scope().mode();
              return work.apply(result.found())
                  .map(each -> each + " " + (mode == Mode.SERVER ? "as the server" : mode.where()));
            })
        .collect(toCollection(TreeSet::new));
  }
}
