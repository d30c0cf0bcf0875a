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
import dev.epochal.report.Lane.Label;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Draws the state after a step as a table, with a column for each epoch and a lane for each node
 * and for shared storage. What the step changed is in a {@code mark} element, and a queue entry
 * that it removed is in a {@code del}.
 *
 * @param epochs the epochs of the columns, in order. The last column is for unpublished entries.
 */
record EpochDiagram(List<String> nodes, List<Long> epochs) {
  /**
   * Returns a diagram with a column for every epoch in these moments, so that columns do not move
   * from step to step.
   */
  static EpochDiagram of(List<String> nodes, List<Moment> moments) {
    Stream<Long> used =
        moments.stream()
            .flatMap(
                moment ->
                    Stream.concat(
                        moment.nodes().values().stream().map(Lane::of),
                        Stream.of(Lane.ofShared(moment.shared()))))
            .flatMap(Lane::epochs);
    return new EpochDiagram(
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
                            td(labels(epoch, before.marks(), after.marks(), false))
                                .withCondClass(after.covers(epoch), "covered")))
                .withClass("marks"),
            tr(each(epochs, epoch -> td(labels(epoch, before.entries(), after.entries(), true))))
                .withClass("entries"),
            tr(td(each(after.facts(), fact -> chip(fact, "fact", !before.facts().contains(fact))))
                    .attr("colspan", epochs.size()))
                .withClass("facts"))
        .withCondClass(after.role().equals("closed"), "closed");
  }

  private static DomContent labels(
      long epoch, List<Label> before, List<Label> after, boolean showGone) {
    List<Label> gone = new ArrayList<>(at(epoch, before));
    List<DomContent> chips = new ArrayList<>();
    for (Label label : at(epoch, after)) {
      chips.add(chip(label.text(), label.kind(), !gone.remove(label)));
    }
    if (showGone) {
      // Compare by text, because an entry that has just become stranded changes its kind but was
      // not removed.
      gone.stream()
          .filter(
              label ->
                  at(epoch, after).stream().noneMatch(kept -> kept.text().equals(label.text())))
          .forEach(label -> chips.add(del(label.text()).withClass("entry")));
    }
    return each(chips.stream());
  }

  private static List<Label> at(long epoch, List<Label> labels) {
    return labels.stream().filter(label -> label.epoch() == epoch).toList();
  }

  private static DomContent chip(String text, String kind, boolean changed) {
    return changed ? mark(text).withClass(kind) : span(text).withClass(kind);
  }
}
