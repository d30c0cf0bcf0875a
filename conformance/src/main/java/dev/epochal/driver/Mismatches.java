package dev.epochal.driver;

import dev.epochal.engines.Judge;
import dev.epochal.engines.Mismatch;
import dev.epochal.model.Scope;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
import dev.epochal.run.EngineUnderTest.MismatchCause;
import dev.epochal.support.Words;
import dev.epochal.verify.ConformanceCheck;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A driver's mismatches, grouped by cause, with the known ones apart. */
final class Mismatches {
  private static final int HISTORIES_SHOWN = 10;

  private record Found(Scope scope, Mismatch mismatch) {
    int length() {
      return mismatch.calls().size();
    }
  }

  private final Map<MismatchCause, List<Found>> byCause = new LinkedHashMap<>();

  void add(MismatchCause cause, Scope scope, Mismatch mismatch) {
    byCause.computeIfAbsent(cause, unused -> new ArrayList<>()).add(new Found(scope, mismatch));
  }

  boolean isEmpty() {
    return byCause.isEmpty();
  }

  long count(boolean known) {
    return causes(known).count();
  }

  /** The scopes that have a mismatch which is not known. */
  long scopes() {
    return causes(false).flatMap(this::found).map(Found::scope).distinct().count();
  }

  /** Each cause that is not known, the one with the shortest history first. */
  Section unexplained(Judge judge, String options) {
    List<MismatchCause> causes = causes(false).toList();
    return Section.of("mismatches", "Mismatches")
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

  private Story story(MismatchCause cause, int place, Judge judge) {
    Found found = shortest(cause);
    Story story = ConformanceCheck.story(found.scope, found.mismatch, judge);
    return Story.of(
        story.name() + (place == 0 ? "" : "-" + (place + 1)),
        story.explanation(),
        story.trace(),
        story.rules());
  }

  private Stream<MismatchCause> causes(boolean known) {
    return byCause.keySet().stream()
        .filter(cause -> cause.isKnown() == known)
        .sorted(Comparator.comparing(cause -> shortest(cause).length()));
  }

  private Stream<Found> found(MismatchCause cause) {
    return byCause.getOrDefault(cause, List.of()).stream();
  }

  private Found shortest(MismatchCause cause) {
    return found(cause).min(Comparator.comparing(Found::length)).orElseThrow();
  }
}
