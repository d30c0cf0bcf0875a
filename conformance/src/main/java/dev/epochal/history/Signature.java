package dev.epochal.history;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.support.Words;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The arguments that one kind of call takes, and how it relates to the other kinds.
 *
 * @param whole the call that this is a piece or a form of; otherwise the same as {@code op}
 */
public record Signature(Op op, Subject subject, List<Argument> arguments, Op whole, Piece piece) {
  /** What a call takes besides its numeric arguments. */
  public enum Subject {
    NOTHING,
    TABLE,
    /** Optionally, a checkpoint that the test supplies. */
    GIVEN
  }

  /** Which piece of the whole call this is. */
  public enum Piece {
    ALL,
    FIRST,
    /** A later piece that may be repeated. */
    NEXT,
    LAST
  }

  /** The call's name in logs, reports and the driver protocol, such as {@code drop_no_wait}. */
  public String name() {
    return Words.lower(op.name());
  }

  /** Whether it is one step of a longer call, as checkpoint_begin is, or has an option. */
  public boolean isAPieceOrForm() {
    return op != whole;
  }

  /** Whether it continues a half-done call. */
  public boolean goesOn() {
    return piece == Piece.NEXT || piece == Piece.LAST;
  }

  /**
   * Builds a call of this kind. It asks for the table before the numbers, so a parser can read them
   * in order, and asks only for what the call takes.
   */
  public Call call(Supplier<String> table, Function<Argument, OptionalLong> value) {
    Call call = new Call(op, subject == Subject.TABLE ? table.get() : null, 0, Marks.EMPTY);
    for (Argument argument : arguments) {
      OptionalLong given = value.apply(argument);
      call = given.isEmpty() && argument.isMark() ? call : argument.set(call, given.orElseThrow());
    }
    return call;
  }
}
