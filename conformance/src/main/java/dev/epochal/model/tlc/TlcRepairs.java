package dev.epochal.model.tlc;

import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Two faults of the bundled TLC that make a search fail by chance, mended as it is loaded. */
final class TlcRepairs {
  private static final Map<String, Consumer<ClassNode>> REPAIRS =
      Map.of(
          "tlc2.tool.fp.DiskFPSet", TlcRepairs::closeFilesOnlyOnce,
          "tlc2.tool.liveness.AbstractDiskGraph", TlcRepairs::readWithOneThreadAtATime);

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
   * The finalizer closes the set's files again, and each close gives the file's buffer to a pool.
   * Two files of a later search then share one buffer, and each reads the other's bytes.
   */
  private static void closeFilesOnlyOnce(ClassNode type) {
    type.methods.removeIf(method -> method.name.equals("finalize"));
  }

  /** A stall is traced by two threads, which seek in one file. Later TLCs have this same lock. */
  private static void readWithOneThreadAtATime(ClassNode type) {
    type.methods.stream()
        .filter(method -> method.name.equals("getNodeFromDisk"))
        .forEach(method -> method.access |= Opcodes.ACC_SYNCHRONIZED);
  }
}
