package dev.epochal.tla.tlc;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes random TLA+ expressions from templates. In one, {@code $N} is any expression of the kind
 * N, {@code #N} is a new name of that kind, and {@code $n} is an expression that may use the name.
 * {@code ?} is an expression that may well be an error, and {@code _} makes a name unique.
 */
final class Expressions {
  /** The parameters that every expression may use, and the definitions. */
  static final String PARAMETERS = "(n, b, s, q, r)";

  static final String DEFINITIONS =
      """
      Second(x, y) == y
      Either(c, x, y) == IF c THEN x ELSE IF ~c THEN y ELSE <<x, x, y, y, c, c, 1, 2, 3, 4>>
      Twice(F(_), x) == F(F(x))
      Remembered(x, y) == {x + z : z \\in y}
      RECURSIVE Total(_)
      Total(set) == IF set = {} THEN 0 ELSE LET x == CHOOSE x \\in set : TRUE IN x + 2 * Total(set \\ {x})
      """;

  private static final String KINDS = "NBTSQRFP";

  private static final Pattern PLACEHOLDER = Pattern.compile("[$#][A-Za-z]|[_?]");

  private static final List<String> ERRORS =
      List.of("(n \\div 0)", "Head(<<>>)", "r.missing", "q[n]", "(s + 1)");

  private static final Map<Character, List<String>> LEAVES =
      Map.of(
          'N', List.of("n", "0", "1", "2", "3", "(-2)"),
          'B', List.of("b", "TRUE", "FALSE"),
          'T', List.of("\"pear\"", "\"apple\"", "\"a\""),
          'S', List.of("s", "{}", "{1, 2}", "(1 .. 3)"),
          'Q', List.of("q", "<<>>", "<<3, 1>>"),
          'R', List.of("r", "[z |-> 2, a |-> {0}]"),
          'F', List.of("q", "(0 :> 1 @@ 2 :> 0)"),
          'P', List.of("{}", "{{2}, {1, 3}, {}}"));

  private static final List<String> OF_ANY_KIND =
      List.of(
          "IF $B THEN $= ELSE $=",
          "CASE $B -> $= [] $B -> $= [] OTHER -> $=",
          "CASE $B -> $= [] $B -> $=",
          "LET #N == $N IN $-",
          "LET #S == $S IN $-",
          "LET #N == ? IN $-",
          "Second(?, $=)",
          "Either($B, $=, $=)",
          "Either(TRUE, $=, ?)",
          "<<$=, $N>>[1]",
          "CHOOSE #= \\in {$=, $=, $=} : TRUE");

  private static final Map<Character, String> FORMS =
      Map.of(
          'N',
          """
          $N + $N; $N - $N; $N * $N; $N \\div $N; $N % $N; ($N ^ $N) % 7; -$N; (2147483646 + $N) % 5
          Cardinality($S); Cardinality($P); Len($Q); Head($Q); $Q[$N]; $F[$N]; $R.z; $R["z"]
          CHOOSE #N \\in $S : $b; Total($S); Twice(LAMBDA #N : $n, $N); Cardinality([$S -> BOOLEAN])
          LET f_[#N \\in 0 .. 2] == IF #N = 0 THEN $n ELSE f_[#N - 1] + #N IN f_[$N]
          Cardinality({$R, $R, $R}); Cardinality({$F, $F, $Q}); (CHOOSE #R \\in [a : $P, z : $S] : $b).z
          (CHOOSE #Q \\in $S \\X $S : $b)[2]; [#T \\in {$T, $T} |-> $n][$T]""",
          'B',
          """
          $B /\\ $B; $B \\/ $B; $B => $B; $B <=> $B; ~$B; FALSE /\\ ?; TRUE \\/ ?; FALSE => ?
          $N = $N; $N # $N; $N < $N; $N <= $N; $N > $N; $N >= $N; $T = $T; $B = $B
          $S = $S; $Q = $Q; $R = $R; $F = $F; $F = $Q; $P # $P; $F = <<>>; $R = <<>>
          $N \\in $S; $N \\notin $S; $N \\in Nat; $N \\in $N .. $N; $S \\in $P; $S \\subseteq $S; $T \\in DOMAIN $R
          \\E #N \\in $S : $b; \\A #N \\in $S : $b; \\A #N \\in {} : ?; \\E #S \\in $P : $b
          \\E x_ \\in $S, y_ \\in $S : x_ > y_ + $N; \\A <<x_, y_>> \\in $S \\X $S : x_ <= y_ + $N""",
          'T',
          "$T \\o $T; CHOOSE #T \\in DOMAIN $R : $b",
          'S',
          """
          {$N, $N, $N}; $N .. $N; $S \\cup $S; $S \\cap $S; $S \\ $S; UNION $P; DOMAIN $Q; DOMAIN $F; $R.a
          {#N \\in $S : $b}; {y_ * $N : y_ \\in $S}; {x_ - y_ : x_, y_ \\in $S}; Remembered($N, $S)
          UNION {$S \\cup {y_} : y_ \\in $S}; CHOOSE #S \\in $P : $b""",
          'Q',
          """
          <<$N, $N>>; Append($Q, $N); Tail($Q); $Q \\o $Q; SubSeq($Q, $N, $N); [$Q EXCEPT ![$N] = @ + $N]
          SelectSeq($Q, LAMBDA #N : $b); [#N \\in 1 .. $N |-> $n]""",
          'R',
          """
          [a |-> $S, z |-> $N]; [$R EXCEPT !.z = @ * $N, !.a = @ \\cup $S]; [$R EXCEPT !.z = $N, !.z = @ + 1]
          [<<$R>> EXCEPT ![1].z = @ - $N][1]; ("z" :> $N) @@ $R""",
          'F',
          "[#N \\in $S |-> $n]; $F @@ $F; $N :> $N; [$F EXCEPT ![$N] = $N]",
          'P',
          "{$S, $S}; SUBSET ($S \\cap 0 .. 2); $P \\cup $P; {#S \\in $P : $b}; {{y_, $N} : y_ \\in $S}");

  private record Name(char kind, String text) {}

  private final Random random;
  private int count;

  Expressions(long seed) {
    random = new Random(seed);
  }

  String next() {
    return of(anyKind(), 1 + random.nextInt(4), List.of());
  }

  private String of(char kind, int depth, List<Name> names) {
    if (depth == 0 || random.nextInt(8) == 0) {
      List<String> bound =
          names.stream().filter(name -> name.kind == kind).map(Name::text).toList();
      return pick(bound.isEmpty() || random.nextInt(3) == 0 ? LEAVES.get(kind) : bound);
    }
    String template =
        random.nextInt(4) == 0
            ? pick(OF_ANY_KIND)
                .replace("$=", "$" + kind)
                .replace("#=", "#" + kind)
                .replace("$-", "$" + Character.toLowerCase(kind))
            : pick(List.of(FORMS.get(kind).split("; |\n", -1)));
    return "(" + filled(template, depth - 1, names) + ")";
  }

  private String filled(String template, int depth, List<Name> outer) {
    String id = "" + count++;
    List<Name> inner = new ArrayList<>(outer);
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            found -> {
              char kind = found.group().charAt(found.group().length() - 1);
              return Matcher.quoteReplacement(
                  switch (found.group().charAt(0)) {
                    case '_' -> id;
                    case '?' -> pick(ERRORS);
                    case '#' -> {
                      inner.add(new Name(kind, "v" + id));
                      yield "v" + id;
                    }
                    default ->
                        of(
                            // Now and then one of the wrong kind.
                            random.nextInt(60) == 0 ? anyKind() : Character.toUpperCase(kind),
                            depth,
                            Character.isLowerCase(kind) ? inner : outer);
                  });
            });
  }

  private char anyKind() {
    return KINDS.charAt(random.nextInt(KINDS.length()));
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
