package dev.epochal.verify;

import dev.epochal.history.Mode;
import dev.epochal.model.RuleSet;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Explorer;
import dev.epochal.search.Explorer.Result;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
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

  public static LostWork between(List<Result> before, List<Result> after) {
    Set<String> lost = abilities(before);
    lost.removeAll(abilities(after));
    return new LostWork(lost.stream().sorted(CAUSES_FIRST).toList());
  }

  /** What a proposal or a procedure takes from the client that these scopes have without either. */
  public static LostWork fromTheUsual(Explorer explorer, RuleSet usual, List<Result> results) {
    List<Result> before =
        explorer.cachedOrSearch(usual, results.stream().map(Result::scope).toList());
    Set<String> newStalls = inEachMode(results, LostWork::stalls);
    newStalls.removeAll(inEachMode(before, LostWork::stalls));
    return new LostWork(
        Stream.concat(between(before, results).lost.stream(), newStalls.stream()).toList());
  }

  /**
   * The first loss that the client cannot do without, as a clause. It needs no housekeeping, and a
   * schema change or a write can wait until a planned step-down is over.
   */
  public Optional<String> essential() {
    for (String ability : lost) {
      String call = StringUtils.substringBefore(ability, " ");
      boolean canWait = CAN_WAIT.contains(call) && ability.contains(" in the window");
      if (!canWait && !HOUSEKEEPING.contains(call)) {
        return Optional.of("the client can no longer " + ability);
      }
    }
    return Optional.empty();
  }

  private static Set<String> abilities(List<Result> results) {
    return inEachMode(results, result -> result.found().abilities().stream());
  }

  private static Stream<String> stalls(Result result) {
    return result
        .findings()
        .filter(Counterexample::isStall)
        .map(each -> "finish its work (" + each.finding().kind() + ")");
  }

  private static Set<String> inEachMode(
      List<Result> results, Function<Result, Stream<String>> work) {
    Set<String> all = new TreeSet<>();
    for (Result result : results) {
      Mode mode = result.scope().mode();
      String where = mode == Mode.SERVER ? "as the server" : mode.where();
      work.apply(result).forEach(each -> all.add(each + " " + where));
    }
    return all;
  }
}
