package dev.epochal.tla.values;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a method that compiled code calls. The receiver, if there is one, is the first operand. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Builtin {
  /** SANY's name for the operator. With none, the compiler asks for the method by its own name. */
  String value() default "";
}
