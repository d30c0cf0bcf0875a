package dev.epochal.incident.verbose;

import dev.epochal.support.Words;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Recognises a failure that was printed by a shell, the C library, a service manager or the
 * application. The patterns are kept separate, because Java finds a pattern that starts with plain
 * text many times faster than one large alternation.
 */
final class ErrorPatterns {
  /**
   * The last two patterns match mongod's severities E and F: in its old log format, and in JSON
   * that is quoted inside a string.
   */
  private static final List<Pattern> CASE_SENSITIVE =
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

  private static final List<Pattern> LOWER_CASE =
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

  private ErrorPatterns() {}

  static boolean matchAny(String line) {
    return anyIn(CASE_SENSITIVE, line) || anyIn(LOWER_CASE, Words.lower(line));
  }

  private static boolean anyIn(List<Pattern> patterns, String text) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(text).find());
  }

  private static List<Pattern> patterns(String lines) {
    return lines.lines().map(Pattern::compile).toList();
  }
}
