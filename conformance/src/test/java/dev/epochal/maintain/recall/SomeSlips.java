package dev.epochal.maintain.recall;

import static dev.epochal.testing.Fixtures.SPEC;

import dev.epochal.model.RuleSet;
import dev.epochal.support.BadInput;
import dev.epochal.support.TextFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The slips of make recall, for the tests of other packages. */
public final class SomeSlips {
  private SomeSlips() {}

  /** Those that load, in the order of the seed's draw. */
  public static Stream<RuleSet> drawn(long seed, Path folder) {
    List<Slip> slips = Slips.drawn(SPEC.parsed(), seed, false);
    return slips.stream()
        .flatMap(
            slip -> {
              String name = "Slip" + (slips.indexOf(slip) + 1);
              Path file = folder.resolve(name + ".tla");
              try {
                TextFile.write(file, slip.proposal(name, SPEC));
                return Stream.of(RuleSet.of(SPEC, List.of(file.toString())));
              } catch (BadInput refused) {
                return Stream.empty();
              }
            });
  }
}
