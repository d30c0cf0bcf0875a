package dev.epochal.incident.verbose;

import dev.epochal.support.Words;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a shell, the C library, a service manager or the application prints of a failure. Each
 * pattern starts with plain text, which Java finds many times faster than one of several choices.
 */
final class FailureWords {
  /** The last two are mongod's severity, in its old format and inside a string. */
  private static final List<Pattern> IN_THIS_CASE =
      patterns(
          """
          ERROR\\b
          FATAL\\b
          ABRT\\b
          SEGV\\b
          Aborted\\b
          WT_TRY_SALVAGE
          ^\\S+ [EF] +[A-Z-]+ +\\[
          "s\\\\+": ?\\\\+"[EF]\\\\
          """);

  private static final List<Pattern> IN_ANY_CASE =
      patterns(
          """
          panic(ked)?\\b
          error:
          fatal(:| assertion)
          level\\W{1,5}(error|fatal)
          severity\\W{1,5}(error|fatal)
          assertion.{0,500}fail
          invariant failure
          api violation
          abort(ing\\b|\\(\\)| trap)
          must exit and restart
          segmentation fault
          segfault
          bus error
          core dumped
          sanitizer:
          terminate called
          traceback \\(most recent
          wiredtiger( ?error|_open(: \\S|.{0,200}(fail|error)))
          failed to (open|start).{0,40}wiredtiger
          unable to (open|start).{0,40}wiredtiger
          not (open|start).{0,40}wiredtiger
          """);

  private FailureWords() {}

  static boolean areIn(String line) {
    return anyIn(IN_THIS_CASE, line) || anyIn(IN_ANY_CASE, Words.lower(line));
  }

  private static boolean anyIn(List<Pattern> patterns, String text) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(text).find());
  }

  private static List<Pattern> patterns(String lines) {
    return lines.lines().map(Pattern::compile).toList();
  }
}
