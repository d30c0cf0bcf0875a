package dev.epochal.tla.compiler;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.V17;

import dev.epochal.tla.values.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Generates the class for a {@link Routine}. Its static method {@code run} takes the environment
 * and the routine's inputs. If the routine is a delayed expression, an instance of the class is a
 * {@link Thunk} that stores those arguments and calls {@code run} when it is forced.
 */
final class ClassGenerator {
  static final Type VALUE = Type.getType(Value.class);
  static final Type THUNK = Type.getType(Thunk.class);

  private final Routine routine;
  private final Type self;
  private final Map<Value, String> literalFields = new LinkedHashMap<>();

  private final ClassWriter writer =
      new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
        /**
         * ASM asks this where two branches join with different classes on the stack. That happens
         * only after an If, and both of its results are Values.
         */
        @Override
        protected String getCommonSuperClass(String one, String other) {
          return VALUE.getInternalName();
        }
      };

  ClassGenerator(Routine routine) {
    this.routine = routine;
    self = classOf(routine);
  }

  static Type classOf(Routine routine) {
    return Type.getObjectType(CodeCache.SHARED.className(routine));
  }

  static Method run(Routine routine) {
    return new Method("run", VALUE, inputTypes(routine));
  }

  static Method constructor(Routine routine) {
    return new Method("<init>", Type.VOID_TYPE, inputTypes(routine));
  }

  /** A lazy variable is stored as an Object, since it holds either a thunk or a value. */
  static Type storedType(Expr.Variable variable) {
    return Type.getType(variable.lazy ? Object.class : variable.type());
  }

  private static Type[] inputTypes(Routine routine) {
    return Stream.concat(
            Stream.of(Type.getType(Environment.class)),
            routine.inputs().stream().map(ClassGenerator::storedType))
        .toArray(Type[]::new);
  }

  byte[] generate() {
    writer.visit(
        V17, ACC_PUBLIC | ACC_FINAL, self.getInternalName(), null, THUNK.getInternalName(), null);
    method(ACC_PUBLIC | ACC_STATIC, run(routine), code -> new Emitter(this, routine, code).emit());
    if (routine.nested && routine.parameters.isEmpty()) {
      addThunkMembers();
    }
    method(ACC_STATIC, Method.getMethod("void <clinit>()"), this::setLiterals);
    return writer.toByteArray();
  }

  /** Each literal is kept in a static final field, which the JVM treats as a constant. */
  void pushLiteral(Value value, GeneratorAdapter code) {
    literalFields.putIfAbsent(value, "literal" + literalFields.size());
    code.getStatic(self, literalFields.get(value), Type.getType(value.getClass()));
  }

  private void setLiterals(GeneratorAdapter code) {
    literalFields.forEach(
        (value, name) -> {
          Type type = Type.getType(value.getClass());
          field(ACC_STATIC, name, type);
          code.push(CodeCache.SHARED.number(value));
          code.invokeStatic(
              Type.getType(CodeCache.class),
              new Method("literal", VALUE, new Type[] {Type.INT_TYPE}));
          code.checkCast(type);
          code.putStatic(self, name, type);
        });
  }

  private void addThunkMembers() {
    Type[] inputs = inputTypes(routine);
    method(
        ACC_PUBLIC,
        constructor(routine),
        code -> {
          code.loadThis();
          code.invokeConstructor(THUNK, Method.getMethod("void <init>()"));
          for (int i = 0; i < inputs.length; i++) {
            field(0, "input" + i, inputs[i]);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, "input" + i, inputs[i]);
          }
        });
    method(
        ACC_PROTECTED,
        new Method("compute", VALUE, new Type[0]),
        code -> {
          for (int i = 0; i < inputs.length; i++) {
            code.loadThis();
            code.getField(self, "input" + i, inputs[i]);
          }
          code.invokeStatic(self, run(routine));
        });
  }

  private void field(int access, String name, Type type) {
    writer.visitField(ACC_PRIVATE | ACC_FINAL | access, name, type.getDescriptor(), null, null);
  }

  private void method(int access, Method method, Consumer<GeneratorAdapter> body) {
    GeneratorAdapter code = new GeneratorAdapter(access, method, null, null, writer);
    body.accept(code);
    code.returnValue();
    code.endMethod();
  }
}
