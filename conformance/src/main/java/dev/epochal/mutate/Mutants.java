package dev.epochal.mutate;

import dev.epochal.spec.Rule;
import dev.epochal.spec.Source;
import dev.epochal.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Makes the mutants, by editing the text of the modules that hold rules. */
public final class Mutants {
  private static final Pattern NOT_CODE =
      Pattern.compile("\\\\\\*.*|(?s:\\(\\*.*?\\*\\))|\"[^\"\\n]*\"");
  private static final Pattern GUARD = Pattern.compile("\\bGuard\\(\\s*(_+)\\s*,");

  /** Not the arrows and tuple brackets that are spelt with the same signs. */
  private static final Pattern COMPARISON =
      Pattern.compile("(?<![-<>=:~])(?:<=|>=|=<|<|>)(?![-<>=:]) ?");

  private static final Map<String, String> MOVED =
      Map.of("<", "<=", "<=", "<", "=<", "<", ">", ">=", ">=", ">");

  private record Effect(String aim, String name, String text, String replacement) {}

  /** Guards mostly refuse, so dropping one seldom breaks these promises. A wrong effect does. */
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
              "liveness",
              "a new stable epoch is not worth a checkpoint",
              "~InEpochMode(n) \\/ n.stableEpoch = n.last.epoch",
              "TRUE"));

  private Mutants() {}

  /** Each guard dropped, each comparison moved by one, and a few wrong effects. */
  public static List<Mutant> of(Spec spec) {
    Set<String> names = Rule.allOf(spec).stream().map(Rule::module).collect(Collectors.toSet());
    List<Source> modules =
        spec.modules().stream().filter(module -> names.contains(module.name())).toList();
    List<Mutant> mutants = new ArrayList<>();
    modules.forEach(module -> droppedGuards(spec, module).forEach(mutants::add));
    modules.forEach(module -> movedComparisons(spec, module).forEach(mutants::add));
    modules.forEach(module -> wrongEffects(spec, module).forEach(mutants::add));
    return mutants;
  }

  private static Stream<Mutant> droppedGuards(Spec spec, Source module) {
    String code = code(module);
    return GUARD
        .matcher(code)
        .results()
        .map(
            match -> {
              String guard = module.text().substring(match.start(1) + 1, match.end(1) - 1);
              Spec edited =
                  edit(spec, module, match.end(), argumentEnd(code, match.end()), " FALSE");
              return new Mutant("drop " + guard, guard, "", edited);
            });
  }

  private static Stream<Mutant> movedComparisons(Spec spec, Source module) {
    return COMPARISON.matcher(code(module)).results().map(match -> moved(spec, module, match));
  }

  private static Mutant moved(Spec spec, Source module, MatchResult match) {
    String sign = match.group().strip();
    String moved = MOVED.getOrDefault(sign, sign);
    String before = module.text().substring(0, match.start());
    String name =
        "%s.tla:%d:%d %s to %s"
            .formatted(
                module.name(),
                StringUtils.countMatches(before, '\n') + 1,
                before.length() - before.lastIndexOf('\n'),
                sign,
                moved);
    // The same width, since the meaning of a list of conjuncts depends on its column.
    String padded = StringUtils.rightPad(moved, match.group().length());
    return new Mutant(name, "", "", edit(spec, module, match.start(), match.end(), padded));
  }

  private static Stream<Mutant> wrongEffects(Spec spec, Source module) {
    return EFFECTS.stream()
        .filter(effect -> module.text().contains(effect.text()))
        .map(
            effect -> {
              int start = module.text().indexOf(effect.text());
              int end = start + effect.text().length();
              return new Mutant(
                  effect.name(),
                  "",
                  effect.aim(),
                  edit(spec, module, start, end, effect.replacement()));
            });
  }

  private static Spec edit(Spec spec, Source module, int start, int end, String replacement) {
    return spec.with(
        module.name() + ".tla", StringUtils.overlay(module.text(), replacement, start, end));
  }

  /** The comma before a guard's result: the last one that no bracket inside the guard encloses. */
  private static int argumentEnd(String code, int start) {
    int comma = start;
    for (int i = start, depth = 0; depth >= 0; i++) {
      char c = code.charAt(i);
      depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      comma = c == ',' && depth == 0 ? i : comma;
    }
    return comma;
  }

  /** The text with comments blanked and strings turned to underscores. */
  private static String code(Source module) {
    return NOT_CODE
        .matcher(module.text())
        .replaceAll(
            match -> (match.group().startsWith("\"") ? "_" : " ").repeat(match.group().length()));
  }
}
