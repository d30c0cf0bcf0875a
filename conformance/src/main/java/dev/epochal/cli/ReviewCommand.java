package dev.epochal.cli;

import dev.epochal.check.review.ProcedureReview;
import dev.epochal.check.review.Review;
import dev.epochal.check.review.ReviewPlan;
import dev.epochal.check.verify.Verification;
import dev.epochal.engines.Judge;
import dev.epochal.explore.Explorer;
import dev.epochal.history.Mode;
import dev.epochal.model.RuleSet;
import dev.epochal.model.Scope;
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
  @Mixin private ClientOption client = new ClientOption();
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
    Spec spec = spec();
    search.narrowTo(client);
    List<String> without = waived.obligations();
    if (proposals.isEmpty() && (specFolder().isEmpty() || client.hasAProcedure())) {
      return ofTheClient(spec, without);
    }
    Judge changed = client.judge(RuleSet.of(spec, proposals));
    Judge old = client.judge(RuleSet.of(Spec.shipped(), base));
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

  /** With no change of rules, it is the client that is reviewed, under the base's rules. */
  private Report ofTheClient(Spec spec, List<String> without) {
    RuleSet rules = RuleSet.of(spec, base);
    if (!client.hasAProcedure() && client.mode().isEmpty()) {
      throw new BadInput(
          "review needs a proposal, --client FILE or --spec DIR. epochal propose writes a proposal to start from.");
    }
    Judge judge = client.judge(rules);
    Explorer explorer = search.explorer(spec, err());
    List<Scope> scopes = search.scopes(judge, without);
    return client.hasAProcedure()
        ? new ProcedureReview(
                explorer, new Judge(rules), judge, scopes, without, !search.namesScopes())
            .report()
        : new Verification(explorer, judge, scopes, false).check(without);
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
