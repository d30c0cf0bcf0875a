package dev.epochal.cli;

import dev.epochal.engines.Judge;
import dev.epochal.history.Mode;
import dev.epochal.model.RuleSet;
import dev.epochal.report.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The option that chooses the client whose obligations apply. */
final class ClientOption {
  @Option(
      names = "--client",
      paramLabel = "FILE.tla",
      description =
          "Change the client's obligations with a procedure: a file, or a shipped one's name. The"
              + " word server means MongoDB's server alone. May be repeated.")
  private List<String> clients = new ArrayList<>();

  private volatile String inForce = "";

  /** Returns the server's mode if the client is the server, and otherwise nothing. */
  Optional<Mode> mode() {
    return Optional.of(Mode.SERVER).filter(server -> clients.contains(server.word()));
  }

  boolean hasAProcedure() {
    return !procedures().isEmpty();
  }

  Judge judge(RuleSet rules) {
    RuleSet following = rules.following(procedures());
    following.procedure().ifPresent(procedure -> inForce = procedure.name());
    return new Judge(following);
  }

  /** Returns the report with the client's procedure, if there is one, named in its verdict. */
  Report named(Report report) {
    return inForce.isEmpty() || report.verdict().contains(" with " + inForce + ":")
        ? report
        : report.withVerdict(
            report.verdict() + " The client follows the procedure " + inForce + ".");
  }

  List<String> procedures() {
    return clients.stream().filter(name -> !name.equals(Mode.SERVER.word())).toList();
  }
}
