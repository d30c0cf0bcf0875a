package dev.epochal.review;

import dev.epochal.engines.Judge;

/** The two rule sets of a review. */
record Sides(Judge base, Judge proposal) {
  String baseName() {
    return base.rules().title();
  }

  String proposalName() {
    return proposal.rules().title();
  }
}
