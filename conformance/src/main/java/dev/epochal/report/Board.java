package dev.epochal.report;

import static j2html.TagCreator.b;
import static j2html.TagCreator.del;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.mark;
import static j2html.TagCreator.span;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import dev.epochal.engine.Epochs;
import dev.epochal.history.Fields;
import dev.epochal.history.scenario.CallSyntax;
import dev.epochal.report.Lane.Pin;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Draws a lane for each node and one for shared storage, along one line of epochs. What a step
 * changed is a {@code mark}, and an entry that it took away a {@code del}.
 *
 * @param epochs the places on the line, in order; the last is for unpublished entries
 */
record Board(List<String> nodes, List<Long> epochs) {
  /** A board with room for all these moments, so that nothing moves from one to the next. */
  static Board of(List<String> nodes, List<Moment> moments) {
    Stream<Long> used =
        moments.stream()
            .flatMap(
                moment ->
                    Stream.concat(
                        moment.nodes().values().stream().map(Lane::of),
                        Stream.of(Lane.ofShared(moment.shared()))))
            .flatMap(Lane::epochs);
    return new Board(
        nodes,
        Stream.concat(used, Stream.of(Epochs.UNPUBLISHED))
            .distinct()
            .sorted(Long::compareUnsigned)
            .toList());
  }

  DomContent draw(Moment before, Moment after) {
    return div(table(
            thead(tr(th("epoch"), each(epochs, epoch -> th(Fields.number(epoch))))),
            each(
                nodes,
                node ->
                    lane(
                        "node " + CallSyntax.name(node),
                        Lane.of(before.nodes().get(node)),
                        Lane.of(after.nodes().get(node)))),
            lane("shared storage", Lane.ofShared(before.shared()), Lane.ofShared(after.shared()))))
        .withClass("board");
  }

  private DomContent lane(String name, Lane before, Lane after) {
    return tbody(
            tr(
                    th(b(name), chip(after.role(), "role", !after.role().equals(before.role())))
                        .attr("rowspan", 3),
                    each(
                        epochs,
                        epoch ->
                            td(pins(epoch, before.marks(), after.marks(), false))
                                .withCondClass(after.covers(epoch), "covered")))
                .withClass("marks"),
            tr(each(epochs, epoch -> td(pins(epoch, before.entries(), after.entries(), true))))
                .withClass("entries"),
            tr(td(each(after.facts(), fact -> chip(fact, "fact", !before.facts().contains(fact))))
                    .attr("colspan", epochs.size()))
                .withClass("facts"))
        .withCondClass(after.role().equals("closed"), "closed");
  }

  private static DomContent pins(long epoch, List<Pin> before, List<Pin> after, boolean showGone) {
    List<Pin> gone = new ArrayList<>(at(epoch, before));
    List<DomContent> chips = new ArrayList<>();
    for (Pin pin : at(epoch, after)) {
      chips.add(chip(pin.text(), pin.kind(), !gone.remove(pin)));
    }
    if (showGone) {
      // An entry that has just become stranded is still there.
      gone.stream()
          .filter(
              pin -> at(epoch, after).stream().noneMatch(kept -> kept.text().equals(pin.text())))
          .forEach(pin -> chips.add(del(pin.text()).withClass("entry")));
    }
    return each(chips.stream());
  }

  private static List<Pin> at(long epoch, List<Pin> pins) {
    return pins.stream().filter(pin -> pin.epoch() == epoch).toList();
  }

  private static DomContent chip(String text, String kind, boolean changed) {
    return changed ? mark(text).withClass(kind) : span(text).withClass(kind);
  }
}
