package dev.epochal.tla;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Patches the bytecode of the bundled TLC as it is loaded. Two patches fix faults that make a
 * search fail at random. The others remove TLC's monitoring, which takes a fifth of its start-up
 * time and which Epochal does not use.
 */
final class TlcRepairs {
  private static final Map<String, Consumer<ClassNode>> REPAIRS =
      Map.of(
          "tlc2.tool.fp.DiskFPSet", TlcRepairs::closeFilesOnlyOnce,
          "tlc2.tool.liveness.AbstractDiskGraph", TlcRepairs::readWithOneThreadAtATime,
          "tlc2.tool.management.TLCStandardMBean", TlcRepairs::registerNothing,
          "util.TLAFlightRecorder", TlcRepairs::recordNothing);

  private TlcRepairs() {}

  static byte[] applyTo(String className, byte[] bytes) {
    Consumer<ClassNode> repair = REPAIRS.get(className);
    if (repair == null) {
      return bytes;
    }
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, 0);
    repair.accept(type);
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  /**
   * Removes the finalizer of a set of fingerprints. It closes the set's files a second time, and
   * each close puts the file's buffer in a pool. Two files of a later search then share one buffer,
   * and read each other's bytes.
   */
  private static void closeFilesOnlyOnce(ClassNode type) {
    type.methods.removeIf(method -> method.name.equals("finalize"));
  }

  /**
   * Adds the lock that later versions of TLC have. Without it, the two threads that trace a
   * violation of liveness seek in one file at once, and crash.
   */
  private static void readWithOneThreadAtATime(ClassNode type) {
    type.methods.stream()
        .filter(method -> method.name.equals("getNodeFromDisk"))
        .forEach(method -> method.access |= Opcodes.ACC_SYNCHRONIZED);
  }

  private static void registerNothing(ClassNode type) {
    replace(type, "registerMBean", new InsnNode(Opcodes.ICONST_1), new InsnNode(Opcodes.IRETURN));
    replace(type, "unregister", new InsnNode(Opcodes.ICONST_1), new InsnNode(Opcodes.IRETURN));
  }

  private static void recordNothing(ClassNode type) {
    replace(type, "progress", new InsnNode(Opcodes.RETURN));
    replace(type, "message", new VarInsnNode(Opcodes.ALOAD, 0), new InsnNode(Opcodes.ARETURN));
  }

  private static void replace(ClassNode type, String name, AbstractInsnNode... body) {
    MethodNode method =
        type.methods.stream().filter(each -> each.name.equals(name)).findFirst().orElseThrow();
    method.tryCatchBlocks.clear();
    method.localVariables = List.of();
    method.instructions.clear();
    Stream.of(body).forEach(method.instructions::add);
  }
}
