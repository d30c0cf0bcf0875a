package dev.epochal.cli;

import dev.epochal.check.review.Review;
import dev.epochal.check.review.ReviewPlan;
import dev.epochal.engines.Judge;
import dev.epochal.model.Mode;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Spec;
import dev.epochal.report.Report;
import dev.epochal.support.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "review",
    description = "Say what a proposed rule change breaks, fixes and otherwise alters.",
    footer = "%nExample: epochal review MyRule.tla --format markdown")
final class ReviewCommand extends ReportCommand {
  @Mixin private SearchOptions search = new SearchOptions();

  @Parameters(
      paramLabel = "PROPOSAL.tla",
      description = "A file, or a shipped proposal's name. Several are reviewed as one change.")
  private List<String> proposals = new ArrayList<>();

  @Option(
      names = "--base",
      paramLabel = "OTHER.tla",
      description = "Compare with this proposal (default: current).")
  private List<String> base = new ArrayList<>();

  @Mixin private WithoutOption waived = new WithoutOption();

  @Option(
      names = "--first",
      description = "Try the cheapest checks first, and stop at the first harm.")
  private boolean first;

  @Option(names = "--all", description = "Print every finding, changed call, history and scope.")
  private boolean all;

  private volatile @Nullable Review review;

  @Override
  Report report() {
    if (proposals.isEmpty() && specFolder().isEmpty()) {
      throw new BadInput(
          "review needs a proposal, or --spec DIR. epochal propose writes one to start from.");
    }
    Spec spec = spec();
    List<String> without = waived.obligations();
    Judge changed = new Judge(RuleSet.of(spec, proposals));
    Judge old = new Judge(RuleSet.of(Spec.shipped(), base));
    Set<Mode> modes =
        search.namesScopes() ? Set.of() : search.mode().map(Set::of).orElse(Set.of(Mode.values()));
    ReviewPlan plan =
        ReviewPlan.of(search.scopes(changed, without), without)
            .goingBeyond(modes)
            .stoppingAtFirst(first);
    Review started = new Review(search.explorer(spec, err()), old, changed, plan);
    review = started;
    return started.run().report();
  }

  @Override
  Optional<Report> interim() {
    return Optional.ofNullable(review).flatMap(Review::interim);
  }

  @Override
  Report printed(Report report) {
    return all ? report.unfolded() : report;
  }
}
