package dev.epochal.maintain.mutate;

import dev.epochal.model.Rule;
import dev.epochal.model.Source;
import dev.epochal.model.Spec;
import dev.epochal.tla.Extent;
import dev.epochal.tla.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
  private final Source module;
  private final List<Extent> tokens;

  private Mutants(Spec spec, String name) {
    this.spec = spec;
    module = spec.parsed().source(name);
    tokens =
        spec.parsed().definitions(name).stream().flatMap(each -> each.tokens().stream()).toList();
  }

  /** Returns a mutant for each dropped guard, moved comparison and wrong effect. */
  public static List<Mutant> of(Spec spec) {
    List<Mutants> modules =
        spec.parsed().rules().stream()
            .map(Rule::module)
            .distinct()
            .sorted()
            .map(name -> new Mutants(spec, name))
            .toList();
    return Stream.<Function<Mutants, Stream<Mutant>>>of(
            each -> each.droppedGuards(modules), Mutants::movedComparisons, Mutants::wrongEffects)
        .flatMap(kind -> modules.stream().flatMap(kind))
        .toList();
  }

  private Stream<Term> guards() {
    return spec.parsed()
        .terms(module.name())
        .filter(term -> term.is("Guard") && term.operand(0).isString());
  }

  /** Drops each guard. Its module is named too if a later one has a guard of the same name. */
  private Stream<Mutant> droppedGuards(List<Mutants> modules) {
    List<String> later =
        modules.stream()
            .skip(modules.indexOf(this) + 1L)
            .flatMap(Mutants::guards)
            .map(term -> term.operand(0).literal())
            .toList();
    List<Mutant> mutants = new ArrayList<>();
    for (Term term : guards().toList()) {
      String guard = term.operand(0).literal();
      String name =
          "drop " + guard + (later.contains(guard) ? " in " + module.name() + ".tla" : "");
      mutants.add(new Mutant(name, guard, "", edit(term.operand(1).extent(), "FALSE")));
    }
    return mutants.stream();
  }

  private Stream<Mutant> movedComparisons() {
    return tokens.stream().filter(token -> MOVED.containsKey(module.at(token))).map(this::moved);
  }

  private Mutant moved(Extent token) {
    String sign = module.at(token);
    String moved = MOVED.getOrDefault(sign, sign);
    String name =
        "%s.tla:%d:%d %s to %s".formatted(module.name(), token.line(), token.column(), sign, moved);
    // A longer sign takes up the space after it, so that the rest of the line keeps its columns.
    int end = token.endColumn() + (module.text().charAt(module.end(token)) == ' ' ? 1 : 0);
    return new Mutant(
        name, "", "", edit(new Extent(token.line(), token.column(), token.line(), end), moved));
  }

  /** Finds the text of each effect among the module's tokens, whatever its layout and comments. */
  private Stream<Mutant> wrongEffects() {
    StringBuilder code = new StringBuilder();
    List<Extent> tokenAt = new ArrayList<>();
    for (Extent token : tokens) {
      String word = StringUtils.deleteWhitespace(module.at(token));
      code.append(word);
      tokenAt.addAll(Collections.nCopies(word.length(), token));
    }
    List<Mutant> mutants = new ArrayList<>();
    for (Effect effect : EFFECTS) {
      String wanted = StringUtils.deleteWhitespace(effect.text());
      int at = code.indexOf(wanted);
      if (at >= 0) {
        Extent found = tokenAt.get(at).through(tokenAt.get(at + wanted.length() - 1));
        mutants.add(
            new Mutant(effect.name(), "", effect.target(), edit(found, effect.replacement())));
      }
    }
    return mutants.stream();
  }

  private Spec edit(Extent extent, String replacement) {
    return new Edit(module, extent, replacement).applyTo(spec);
  }
}
