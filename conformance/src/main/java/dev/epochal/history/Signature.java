package dev.epochal.history;

import dev.epochal.engine.Call;
import dev.epochal.engine.Marks;
import dev.epochal.engine.Op;
import dev.epochal.support.Words;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/**
 * What a call is like.
 *
 * @param whole the call that it is a piece or a form of, or itself
 * @param plain the call that it is a form of, or itself
 * @param option what a scenario adds to the plain call to get this form of it, or nothing
 * @param rules those that Engine.tla applies for it
 */
public record Signature(
    Op op,
    Subject subject,
    List<Argument> arguments,
    Op whole,
    Piece piece,
    Op plain,
    String option,
    List<String> rules) {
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

  static Signature of(Op op, Subject subject, String rules, Argument... arguments) {
    return new Signature(
        op, subject, List.of(arguments), op, Piece.ALL, op, "", List.of(StringUtils.split(rules)));
  }

  Signature asPiece(Piece piece, Op whole) {
    return new Signature(op, subject, arguments, whole, piece, plain, option, rules);
  }

  /** A form of a call, or of its piece if this has been made one. */
  Signature asForm(String newOption, Op of) {
    return new Signature(
        op, subject, arguments, piece == Piece.ALL ? of : whole, piece, of, newOption, rules);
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
