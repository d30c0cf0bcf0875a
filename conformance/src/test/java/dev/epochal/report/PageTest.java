package dev.epochal.report;

import static dev.epochal.report.Samples.CURRENT;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.engine.Op;
import dev.epochal.model.Rule;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.Elements;
import org.junit.jupiter.api.Test;

/** What the page holds. BrowserTest sees how it behaves. */
class PageTest {
  private static final Document REVIEW = page(Samples.review());

  @Test
  void theVerdictComesFirstAndThenThePromises() {
    List<Section> sections =
        Stream.of("scopes", "new", "promises", "known")
            .map(id -> Section.of(id, id).notes(List.of("Note.")))
            .toList();
    Document page =
        Jsoup.parse(Format.HTML.render(new Report("check", Status.FOUND, "FAILED.", sections)));

    assertThat(page.select("h1, h2").eachText())
        .containsExactly("FAILED.", "promises", "known", "new", "scopes");
  }

  @Test
  void thePageRefersToNothingOutsideItself() {
    assertThat(REVIEW.select("[src], [href]")).isEmpty();
    assertThat(REVIEW.html()).doesNotContain("url(", "@import", "://");
  }

  @Test
  void eachLaneHasItsMarksAndEntriesAtTheirEpochs() {
    Element board = REVIEW.select(".frame").get(9).select(".board").last();
    Elements lanes = board.select("tbody");

    assertThat(board.select("thead th").eachText())
        .containsExactly("epoch", "1", "2", "7", "unpublished");
    assertThat(lanes.select("th b").eachText())
        .containsExactly("node a", "node b", "shared storage");
    assertThat(cells(lanes.get(0), ".marks"))
        .containsExactly("", "stable checkpoint", "boundary", "");
    assertThat(cells(lanes.get(1), ".marks")).containsExactly("stable", "checkpoint", "", "");
    assertThat(cells(lanes.get(1), ".entries"))
        .containsExactly("", "CREATE t", "", "CREATE u CREATE t");
    assertThat(cells(lanes.get(2), ".marks")).containsExactly("", "checkpoint", "", "");
    assertThat(board.select(".stranded, del").eachText()).containsExactly("CREATE t", "CREATE t");
  }

  @Test
  void onlyWhatAStepChangedIsHighlighted() {
    Element frame = REVIEW.select(".frame").get(5);

    assertThat(frame.select(".board mark").eachText()).containsExactly("stable");
    assertThat(frame.select(".changes li").eachText()).contains("stableEpoch none → 1");
  }

  @Test
  void aReviewHasTwoSidesFromTheStepWhereTheyPart() {
    Elements frames = REVIEW.select(".frame");
    Element parting = frames.get(9);

    assertThat(frames.stream().map(frame -> frame.select(".board").size()))
        .containsExactly(1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2);
    assertThat(frames.not("[hidden]")).containsExactly(parting);
    assertThat(parting.select(".side b").eachText())
        .containsExactly("current", "no-checkpoint-floor");
    assertThat(parting.select(".outcome b").eachText())
        .containsExactly("EINVAL not-above-checkpoint", "ok");
    assertThat(parting.select("summary code").eachText())
        .containsExactly("EntryGuards", "StampEffect", "EntryGuards");
    assertThat(parting.select(".rule").last().text()).contains("Without(Old!EntryGuards");
  }

  @Test
  void aSideWhoseNodeDiedSaysWhereItEnded() {
    String calls = Samples.LATE_PUBLISH + "b checkpoint";
    Story story =
        Samples.story(Samples.trace(CURRENT, calls))
            .beside(Samples.trace(Samples.NO_FLOOR, calls), Samples.NO_FLOOR.rules());

    assertThat(page(story).select(".sides > div").last().text())
        .isEqualTo("Under no-checkpoint-floor The history ended at step 11.");
  }

  @Test
  void aGuardThatTwoCallsShareIsTracedToTheRightRule() {
    Document page =
        page(
            Samples.story(
                Samples.trace(
                    CURRENT,
                    """
            a open leader
            a set stable_epoch=0
            a publish t epoch=0
            a checkpoint_begin
            a drop t
            """)));

    assertThat(page.select("summary code").eachText())
        .containsSubsequence("SetGuards", "CheckGuards", "LocksNeeded");
  }

  @Test
  void everyRuleOfGuardsBelongsToSomeCall() {
    Set<String> named = Stream.of(Op.values()).flatMap(Deciders::guardsOf).collect(toSet());
    List<String> all = CURRENT.rules().spec().parsed().rules().stream().map(Rule::name).toList();

    assertThat(named).containsAll(all.stream().filter(name -> name.endsWith("Guards")).toList());
  }

  @Test
  void aLivenessFailureShowsItsLoop() {
    assertThat(page(Samples.loop(1)).select(".loop code").eachText())
        .containsExactly("a step_down", "a step_up");
    assertThat(page(Samples.loop(3)).select(".note").text()).contains("no call left");
  }

  @Test
  void aLongHistoryIsDrawnFromNearItsEnd() {
    Document page =
        page(Samples.story(Samples.trace(CURRENT, "a open leader\n" + "a step_up\n".repeat(204))));

    assertThat(page.select(".frame")).hasSize(200);
    assertThat(page.select(".note").first().text()).isEqualTo("5 earlier steps left out.");
    assertThat(page.select(".frame").first().select(".role").first().text()).isEqualTo("leader");
  }

  private static List<String> cells(Element lane, String row) {
    return lane.select(row + " td").stream()
        .map(cell -> String.join(" ", cell.children().eachText()))
        .toList();
  }

  private static Document page(Story story) {
    return Jsoup.parse(Format.HTML.render(Samples.of(story)));
  }
}
