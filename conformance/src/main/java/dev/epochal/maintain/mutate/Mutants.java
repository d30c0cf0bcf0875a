package dev.epochal.maintain.mutate;

import dev.epochal.model.ParsedSpec;
import dev.epochal.model.Rule;
import dev.epochal.model.Source;
import dev.epochal.model.Spec;
import dev.epochal.tla.Definition;
import dev.epochal.tla.Extent;
import dev.epochal.tla.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Makes the mutants, each by one edit of a module that holds rules. */
public final class Mutants {
  private static final Map<String, String> MOVED =
      Map.of("<", "<=", "<=", "<", "=<", "<", ">", ">=", ">=", ">");

  private record Effect(String target, String name, String text, String replacement) {}

  /** These break the promises that dropping a guard seldom does, since most guards only refuse. */
  private static final List<Effect> EFFECTS =
      List.of(
          new Effect(
              "coverage", "a drained REMOVE leaves the table", "[so EXCEPT !.stored = Nil]", "so"),
          new Effect(
              "rows",
              "a checkpoint stores no rows",
              "rows |-> tables[t].stable.saved",
              "rows |-> {}"),
          new Effect(
              "recovery",
              "a pickup adopts no table",
              "\"skip\" ELSE \"adopt\"",
              "\"skip\" ELSE \"skip\""),
          new Effect(
              "reads",
              "a follower reads no ingest rows",
              "(IsLeader(n) => InWindow(n))",
              "InWindow(n)"),
          new Effect(
              "binding",
              "a pickup skips no table",
              "\"skip\" ELSE \"adopt\"",
              "\"adopt\" ELSE \"adopt\""),
          new Effect(
              "epoch-order",
              "a legacy checkpoint records no epoch",
              "n.checkpointing.epoch ELSE n.last.epoch",
              "n.checkpointing.epoch ELSE None"),
          new Effect(
              "boundary",
              "setting the boundary forgets the last checkpoint's tables",
              "!.stepDownTs = Or(",
              "!.last.tables = IF Given(call.stepDownTs) THEN [t \\in Names(n) |-> Nil] ELSE @, !.stepDownTs = Or("),
          new Effect(
              "locks",
              "a half-done checkpoint keeps the schema lock",
              "holdsDone > 0) THEN {\"checkpoint\"}",
              "holdsDone > 0) THEN {\"checkpoint\", \"schema\"}"),
          new Effect(
              "liveness",
              "saved rows refuse a drop too",
              "HasPart(n, t) /\\ Part(n, t).unsaved # {}, \"EBUSY\"",
              "HasPart(n, t) /\\ Part(n, t).saved \\cup Part(n, t).unsaved # {}, \"EBUSY\""),
          new Effect(
              "effect",
              "a new stable epoch is not worth a checkpoint",
              "~InEpochMode(n) \\/ n.stableEpoch = n.last.epoch",
              "TRUE"));

  private final Spec spec;
  private final List<Mutant> mutants = new ArrayList<>();

  private Mutants(Spec spec) {
    this.spec = spec;
  }

  /** Returns a mutant for each dropped guard, moved comparison and wrong effect. */
  public static List<Mutant> of(Spec spec) {
    ParsedSpec parsed = spec.parsed();
    List<Source> modules =
        parsed.rules().stream().map(Rule::module).distinct().sorted().map(parsed::source).toList();
    Mutants all = new Mutants(spec);
    all.dropGuards(modules);
    modules.forEach(all::moveComparisons);
    modules.forEach(all::spoilEffects);
    return all.mutants;
  }

  /** Drops each guard. Its module is named too if a later one has a guard of the same name. */
  private void dropGuards(List<Source> modules) {
    Map<String, String> lastModule = new HashMap<>();
    for (Source module : modules) {
      guards(module).forEach(term -> lastModule.put(term.operand(0).literal(), module.name()));
    }
    for (Source module : modules) {
      for (Term term : guards(module)) {
        String guard = term.operand(0).literal();
        String where =
            module.name().equals(lastModule.get(guard)) ? "" : " in " + module.name() + ".tla";
        Edit edit = new Edit(module, term.operand(1).extent(), "FALSE");
        mutants.add(new Mutant("drop " + guard + where, guard, "", edit.applyTo(spec)));
      }
    }
  }

  private void moveComparisons(Source module) {
    for (Extent token : tokens(module)) {
      String sign = module.at(token);
      String moved = MOVED.get(sign);
      if (moved != null) {
        String place = module.name() + ".tla:" + token.line() + ":" + token.column();
        // A longer sign takes the space after it, so that the rest of the line keeps its columns.
        int end = token.endColumn() + (module.text().charAt(module.end(token)) == ' ' ? 1 : 0);
        Edit edit =
            new Edit(module, new Extent(token.line(), token.column(), token.line(), end), moved);
        mutants.add(new Mutant(place + " " + sign + " to " + moved, "", "", edit.applyTo(spec)));
      }
    }
  }

  /** Finds the text of each effect among the module's tokens, whatever its layout and comments. */
  private void spoilEffects(Source module) {
    StringBuilder code = new StringBuilder();
    List<Extent> tokenAt = new ArrayList<>();
    for (Extent token : tokens(module)) {
      String word = StringUtils.deleteWhitespace(module.at(token));
      code.append(word);
      tokenAt.addAll(Collections.nCopies(word.length(), token));
    }
    for (Effect effect : EFFECTS) {
      String wanted = StringUtils.deleteWhitespace(effect.text());
      int at = code.indexOf(wanted);
      if (at >= 0) {
        Extent found = tokenAt.get(at).through(tokenAt.get(at + wanted.length() - 1));
        Edit edit = new Edit(module, found, effect.replacement());
        mutants.add(new Mutant(effect.name(), "", effect.target(), edit.applyTo(spec)));
      }
    }
  }

  private List<Term> guards(Source module) {
    Stream<Term> terms = spec.parsed().terms(module.name());
    return terms.filter(term -> term.is("Guard") && term.operand(0).isString()).toList();
  }

  private List<Extent> tokens(Source module) {
    List<Definition> definitions = spec.parsed().definitions(module.name());
    return definitions.stream().flatMap(each -> each.tokens().stream()).toList();
  }
}
