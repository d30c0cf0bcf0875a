package dev.epochal.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epochal.cli.Epochal;
import dev.epochal.support.Resources;
import dev.epochal.support.Scratch;
import dev.epochal.testing.Fixtures.Ran;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;

/** Runs the program with a fault planted in it: compiled code takes {@code <=} for {@code <}. */
@Tag("slow")
class CompilerFaultTest {
  private static final String NUMBERS = "dev/epochal/tla/values/Int";

  @TempDir Path folder;

  @BeforeEach
  void plant() throws Exception {
    ClassNode type = new ClassNode();
    new ClassReader(NUMBERS).accept(type, 0);
    type.methods.stream()
        .filter(method -> method.name.equals("isAtMost"))
        .flatMap(method -> Stream.of(method.instructions.toArray()))
        .filter(instruction -> instruction.getOpcode() == Opcodes.IF_ICMPGT)
        .forEach(jump -> ((JumpInsnNode) jump).setOpcode(Opcodes.IF_ICMPGE));
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    Path file = folder.resolve(NUMBERS + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, writer.toByteArray());
  }

  @Test
  void theSampleOfAnOrdinaryVerifyCatchesIt() throws Exception {
    Ran ran = faulty("verify", "--scope", "two-leaders", "--no-cache");

    assertThat(ran.out()).contains("compiler and TLC's interpreter disagree");
    assertThat(ran.exit()).isEqualTo(3);
  }

  @Test
  void theInterpreterAloneHasThePinnedResult() throws Exception {
    Ran ran = faulty("verify", "--scope", "wild-set", "--no-cache", "--interpret");

    assertThat(ran.out()).contains("PASSED");
    assertThat(ran.exit()).isZero();
  }

  private Ran faulty(String... arguments) throws Exception {
    try (Scratch scratch = Scratch.open()) {
      ProcessBuilder command =
          scratch.java(
              List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), Epochal.class, arguments);
      command
          .command()
          .set(
              command.command().indexOf("-cp") + 1,
              folder + File.pathSeparator + Resources.classPath());
      Process process = scratch.start(command.directory(folder.toFile()).redirectErrorStream(true));
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Ran(process.waitFor(), said, "");
    }
  }
}
