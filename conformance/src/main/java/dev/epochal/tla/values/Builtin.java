package dev.epochal.tla.values;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a method that compiled code calls. Its receiver, if any, is the first operand. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Builtin {
  /** SANY's name for the operator. If it is empty, the method goes by its Java name. */
  String value() default "";
}
