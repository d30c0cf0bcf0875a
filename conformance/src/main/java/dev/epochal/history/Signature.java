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
  /** What a call takes beside numbers. */
  public enum Subject {
    NOTHING,
    TABLE,
    /** Perhaps a checkpoint that no node wrote. */
    GIVEN
  }

  /** How much of the whole call it is. */
  public enum Piece {
    ALL,
    FIRST,
    /** One that may come several times. */
    NEXT,
    LAST
  }

  /** Its name in the spec, and in every format. */
  public String name() {
    return Words.lower(op.name());
  }

  /** Whether it is a piece or a form of another call. */
  public boolean overlaps() {
    return op != whole;
  }

  /** Whether it goes on with a half-done call. */
  public boolean goesOn() {
    return piece == Piece.NEXT || piece == Piece.LAST;
  }

  /** Builds a call. It asks for the table first, and for nothing that the call does not take. */
  public Call call(Supplier<String> table, Function<Argument, OptionalLong> value) {
    Call call = new Call(op, subject == Subject.TABLE ? table.get() : null, 0, Marks.EMPTY);
    for (Argument argument : arguments) {
      OptionalLong given = value.apply(argument);
      call = given.isEmpty() && argument.isMark() ? call : argument.set(call, given.orElseThrow());
    }
    return call;
  }
}
