package dev.epochal.driver;

import dev.epochal.engines.Judge;
import dev.epochal.engines.Mismatch;
import dev.epochal.model.Scope;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
import dev.epochal.run.EngineUnderTest.Diagnosis;
import dev.epochal.support.Words;
import dev.epochal.verify.ConformanceCheck;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Groups a driver's mismatches by cause, and reports the known causes separately. */
final class Mismatches {
  private static final int HISTORIES_SHOWN = 10;

  private record Found(Scope scope, Mismatch mismatch) {
    int length() {
      return mismatch.calls().size();
    }
  }

  private final Map<Diagnosis, List<Found>> byCause = new LinkedHashMap<>();

  void add(Diagnosis cause, Scope scope, Mismatch mismatch) {
    byCause.computeIfAbsent(cause, unused -> new ArrayList<>()).add(new Found(scope, mismatch));
  }

  boolean isEmpty() {
    return byCause.isEmpty();
  }

  long count(boolean known) {
    return causes(known).count();
  }

  /** Counts the scopes that have a mismatch whose cause is not known. */
  long scopes() {
    return causes(false).flatMap(this::found).map(Found::scope).distinct().count();
  }

  /**
   * Returns the section for the causes that are not known, ordered by the length of their shortest
   * history.
   */
  Section unexplained(Judge judge, String options) {
    List<Diagnosis> causes = causes(false).toList();
    return Section.ofFailures("mismatches", "Mismatches")
        .table(
            List.of("cause", "steps", "shortest history"),
            causes.stream()
                .map(
                    cause ->
                        Section.row(
                            cause.cause(),
                            found(cause).count(),
                            Words.count(shortest(cause).length(), "call"))))
        .stories(
            IntStream.range(0, Math.min(causes.size(), HISTORIES_SHOWN))
                .mapToObj(place -> story(causes.get(place), place, judge).replayedWith(options)));
  }

  Section explained() {
    return Section.of("known", "Known differences")
        .notes(
            causes(true)
                .map(
                    cause ->
                        "%s, in %s. %s"
                            .formatted(
                                cause.cause(),
                                Words.count(found(cause).count(), "step"),
                                cause.reason()))
                .toList());
  }

  private Story story(Diagnosis cause, int place, Judge judge) {
    Found found = shortest(cause);
    Story story = ConformanceCheck.story(found.scope, found.mismatch, judge);
    return Story.of(
        story.name() + (place == 0 ? "" : "-" + (place + 1)),
        story.explanation(),
        story.trace(),
        story.rules());
  }

  private Stream<Diagnosis> causes(boolean known) {
    return byCause.keySet().stream()
        .filter(cause -> cause.isKnown() == known)
        .sorted(Comparator.comparing(cause -> shortest(cause).length()));
  }

  private Stream<Found> found(Diagnosis cause) {
    return byCause.getOrDefault(cause, List.of()).stream();
  }

  private Found shortest(Diagnosis cause) {
    return found(cause).min(Comparator.comparing(Found::length)).orElseThrow();
  }
}
