package dev.epochal.review;

import dev.epochal.history.Decision;
import dev.epochal.history.Flaw;
import dev.epochal.history.Harm;
import dev.epochal.history.History;
import dev.epochal.history.Mode;
import dev.epochal.history.Move;
import dev.epochal.history.Shrinker;
import dev.epochal.history.Trace;
import dev.epochal.search.Counterexample;
import dev.epochal.search.Finding;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Takes histories from any source, and keeps each that harms a careful client under the proposal
 * alone.
 */
final class Harms {
  /** Ends a review that was to stop at its first harm. */
  static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** The calls that shrinking one history may take. */
  private static final int SHRINKING = 4_000;

  private final Sides sides;
  private final FindingChanges findings;
  private final boolean stopsAtFirst;

  Harms(Sides sides, FindingChanges findings, boolean stopsAtFirst) {
    this.sides = sides;
    this.findings = findings;
    this.stopsAtFirst = stopsAtFirst;
  }

  boolean any() {
    return findings.isWorse();
  }

  /** Takes a history that TLC found, and so is a shortest one. */
  void considerShortest(Counterexample found) {
    if (!findings.hasHarm(found.key())) {
      confirmed(found).ifPresent(this::add);
    }
  }

  /**
   * Takes any history as the proposal ran it. It counts as far as its client is careful and lives.
   */
  void consider(String source, Mode mode, Trace trace) {
    for (int i = 0; i < trace.carefulSteps(); i++) {
      Trace.Event event = trace.events().get(i);
      for (Flaw flaw : event.flaws()) {
        Finding finding = Finding.of(Finding.CAREFUL, flaw, event);
        if (!findings.hasHarm(new Counterexample.Key(mode, finding))) {
          confirmed(withoutWaits(source, mode, finding, trace.events().subList(0, i + 1)))
              .map(this::shrunk)
              .ifPresent(this::add);
        }
      }
      if (event.flaws().stream().anyMatch(flaw -> flaw.harm() != Harm.LATENT_FAULT)) {
        return;
      }
    }
  }

  /** Takes a stall that the base does not come to from the same history. */
  void addStall(Counterexample found) {
    add(new Shift(found, Harm.STALL, Harm.NONE, false));
  }

  /** Throws {@link Enough} if there is. */
  void stopIfEnough() {
    if (stopsAtFirst && any()) {
      throw new Enough();
    }
  }

  private void add(Shift shift) {
    findings.addHarm(shift, sides.proposal());
    stopIfEnough();
  }

  /**
   * The base might make a call that had to wait, and so run another history than the one that did
   * harm.
   */
  private Counterexample withoutWaits(
      String source, Mode mode, Finding finding, List<Trace.Event> events) {
    Function<Stream<Trace.Event>, Counterexample> witness =
        some -> Counterexample.of(source, mode, finding, some.map(Trace.Event::move).toList(), -1);
    List<Trace.Event> made =
        events.stream()
            .filter(event -> !event.flaws().isEmpty() || !Decision.of(event.observed()).isAWait())
            .toList();
    return witness.apply(
        (made.size() < events.size() && endsInIt(witness.apply(made.stream())) ? made : events)
            .stream());
  }

  private Optional<Shift> confirmed(Counterexample found) {
    return Optional.of(Shift.of(found, sides.proposal(), sides.base())).filter(findings::isNews);
  }

  private Shift shrunk(Shift shift) {
    Counterexample found = shift.counterexample();
    Function<List<Move>, Counterexample> witness =
        moves -> Counterexample.of(found.scope(), found.mode(), found.finding(), moves, -1);
    List<Move> shortest =
        Shrinker.shrink(
            found.history(0).moves(),
            moves ->
                Optional.of(moves)
                    .filter(
                        fewer ->
                            endsInIt(witness.apply(fewer))
                                && confirmed(witness.apply(fewer)).isPresent()),
            SHRINKING);
    return confirmed(witness.apply(shortest)).orElse(shift);
  }

  /** Whether a careful client meets the finding at the last call, and no failure before. */
  private boolean endsInIt(Counterexample found) {
    History history = found.history(0);
    Trace trace = sides.proposal().tryOut(history);
    int last = history.moves().size() - 1;
    return trace.carefulSteps() > last
        && trace.events().stream()
            .limit(last)
            .flatMap(event -> event.flaws().stream())
            .allMatch(flaw -> flaw.harm() == Harm.LATENT_FAULT)
        && trace.events().get(last).flaws().stream()
            .anyMatch(
                flaw ->
                    Finding.of(Finding.CAREFUL, flaw, trace.events().get(last))
                        .equals(found.finding()));
  }
}
