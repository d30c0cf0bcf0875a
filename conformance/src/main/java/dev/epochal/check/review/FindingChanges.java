package dev.epochal.check.review;

import dev.epochal.engines.Judge;
import dev.epochal.report.Judgement;
import dev.epochal.report.Section;
import dev.epochal.report.Story;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** How the findings of two rule sets differ, client by client. */
final class FindingChanges {
  /** A shift, and what it means for the proposal. */
  record Change(Shift shift, Effect effect) {}

  /** Worst first. */
  enum Effect {
    /** New harm, with nothing worse gone in return. */
    WORSE,
    /** New harm in place of worse harm: what a guard is for. */
    TRADED,
    /** A new finding on histories that did as much harm before. */
    MOVED,
    /** A finding that is gone, with as much harm or more in its place. */
    REPLACED,
    BETTER
  }

  private final Side base;
  private final Side proposal;
  private final List<Change> changes = new ArrayList<>();

  /** If {@code carefulIsStrict}, no new finding for the careful client is a fair trade. */
  FindingChanges(Side base, Side proposal, boolean carefulIsStrict) {
    this.base = base;
    this.proposal = proposal;
    List<Shift> gone = Shift.of(base, proposal);
    List<Shift> added = Shift.of(proposal, base);
    for (Shift shift : added) {
      boolean fair =
          shift.isOutweighedBy(gone) && !(carefulIsStrict && shift.finding().byCarefulClient());
      changes.add(
          new Change(shift, !shift.matters() ? Effect.MOVED : fair ? Effect.TRADED : Effect.WORSE));
    }
    for (Shift shift : gone) {
      changes.add(
          new Change(
              shift,
              shift.matters() && !shift.isOutweighedBy(added) ? Effect.BETTER : Effect.REPLACED));
    }
    changes.sort(
        Comparator.comparing((Change change) -> !change.shift().finding().byCarefulClient())
            .thenComparing(Change::effect));
  }

  boolean isEmpty() {
    return changes.isEmpty();
  }

  List<Shift> having(Effect effect) {
    return changes.stream().filter(change -> change.effect() == effect).map(Change::shift).toList();
  }

  List<Section> tables() {
    List<String> columns =
        List.of("change", "harm", "finding", "the same history under the other rules");
    return List.of(
        Section.of("careful", "For the careful client")
            .table(
                columns,
                changes.stream()
                    .filter(change -> change.shift().finding().byCarefulClient())
                    .map(change -> row(List.of(), change))),
        Section.of("lapses", "For a client with one lapse")
            .table(
                Stream.concat(Stream.of("lapse"), columns.stream()).toList(),
                changes.stream()
                    .filter(change -> !change.shift().finding().byCarefulClient())
                    .sorted(Comparator.comparing(change -> change.shift().finding().lapse()))
                    .map(change -> row(List.of(change.shift().finding().lapse()), change))));
  }

  Stream<Story> stories() {
    return changes.stream()
        .sorted(Comparator.comparing(Change::effect))
        .map(
            change -> {
              boolean isOld =
                  change.effect() == Effect.BETTER || change.effect() == Effect.REPLACED;
              Side side = isOld ? base : proposal;
              Judge other = (isOld ? proposal : base).judge();
              Story story = Story.of(change.shift().witnessed(), side.judge());
              List<String> explanation = new ArrayList<>(story.explanation());
              explanation.add(
                  0, StringUtils.capitalize(word(change).words()) + ". Under " + side.name() + ":");
              return Story.of(story.name(), explanation, story.trace(), side.judge().rules())
                  .beside(other.trace(story.trace().history()), other.rules());
            });
  }

  private static List<Object> row(List<Object> start, Change change) {
    Shift shift = change.shift();
    return Stream.concat(
            start.stream(),
            Stream.of(
                word(change),
                shift.harm().words(),
                shift.finding().what(),
                shift.harmThere().words()))
        .toList();
  }

  private static Judgement word(Change change) {
    boolean partly = change.shift().alsoThere();
    return switch (change.effect()) {
      case WORSE -> new Judgement(partly ? "widens" : "breaks", Judgement.Standing.BAD);
      case TRADED -> Judgement.open("adds instead");
      case MOVED -> Judgement.open("moves to");
      case REPLACED -> Judgement.open("moves from");
      case BETTER -> new Judgement(partly ? "narrows" : "fixes", Judgement.Standing.GOOD);
    };
  }
}
