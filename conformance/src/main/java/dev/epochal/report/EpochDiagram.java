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
import j2html.tags.specialized.TrTag;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Draws the state after a step as a table, with a column for each epoch and a lane for each node
 * and for shared storage. What the step changed is in a {@code mark} element, and a queue entry
 * that it removed is in a {@code del}.
 *
 * @param epochs the epochs of the columns, in order. The last column is for unpublished entries.
 */
record EpochDiagram(List<String> nodes, List<Long> epochs) {
  /** With more epochs than this, each step has columns only for its own epochs. */
  private static final int MAX_FIXED_EPOCHS = 9;

  /** Has a column for every epoch in these moments, so that no column moves between steps. */
  static EpochDiagram of(List<String> nodes, List<Moment> moments) {
    NavigableSet<Long> epochs = new TreeSet<>(Long::compareUnsigned);
    epochs.add(Epochs.UNPUBLISHED);
    for (Moment moment : moments) {
      moment.nodes().values().forEach(node -> Lane.of(node).epochs().forEach(epochs::add));
      Lane.ofShared(moment.shared()).epochs().forEach(epochs::add);
    }
    return new EpochDiagram(nodes, List.copyOf(epochs));
  }

  DomContent draw(Moment before, Moment after) {
    EpochDiagram fitted =
        epochs.size() <= MAX_FIXED_EPOCHS ? this : of(nodes, List.of(before, after));
    return div(fitted.board(before, after)).withClass("board");
  }

  private DomContent board(Moment before, Moment after) {
    List<DomContent> parts = new ArrayList<>();
    parts.add(thead(tr(th("epoch"), each(epochs, epoch -> th(Fields.number(epoch))))));
    for (String node : nodes) {
      String name = "node " + CallSyntax.name(node);
      parts.add(lane(name, Lane.of(before.nodes().get(node)), Lane.of(after.nodes().get(node))));
    }
    parts.add(
        lane("shared storage", Lane.ofShared(before.shared()), Lane.ofShared(after.shared())));
    return table().with(parts);
  }

  private DomContent lane(String name, Lane before, Lane after) {
    DomContent role = chip(after.role(), "role", !after.role().equals(before.role()));
    TrTag marks = tr(th(b(name), role).attr("rowspan", 3)).withClass("marks");
    TrTag entries = tr().withClass("entries");
    for (long epoch : epochs) {
      marks.with(
          td(chips(at(epoch, before.marks()), at(epoch, after.marks())))
              .withCondClass(after.covers(epoch), "covered"));
      List<Label> had = at(epoch, before.entries());
      List<Label> has = at(epoch, after.entries());
      entries.with(td(chips(had, has), removed(had, has)));
    }
    DomContent facts =
        each(after.facts(), fact -> chip(fact, "fact", !before.facts().contains(fact)));
    return tbody(marks, entries, tr(td(facts).attr("colspan", epochs.size())).withClass("facts"))
        .withCondClass(after.role().equals("closed"), "closed");
  }

  private static DomContent chips(List<Label> before, List<Label> after) {
    List<Label> unmatched = new ArrayList<>(before);
    return each(after, label -> chip(label.text(), label.kind(), !unmatched.remove(label)));
  }

  /** Compares by text, because an entry that becomes stranded changes its kind but stays. */
  private static DomContent removed(List<Label> before, List<Label> after) {
    List<String> gone = new ArrayList<>(before.stream().map(Label::text).toList());
    gone.removeAll(after.stream().map(Label::text).toList());
    return each(gone, text -> del(text).withClass("entry"));
  }

  private static List<Label> at(long epoch, List<Label> labels) {
    return labels.stream().filter(label -> label.epoch() == epoch).toList();
  }

  private static DomContent chip(String text, String kind, boolean changed) {
    return changed ? mark(text).withClass(kind) : span(text).withClass(kind);
  }
}
