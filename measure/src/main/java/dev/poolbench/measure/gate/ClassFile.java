package dev.poolbench.measure.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A class without its debug information.
 *
 * @param reachesOut whether it may use code or files that neither the class log nor the class
 *     path's resources would show
 */
record ClassFile(String digest, boolean reachesOut) {
  /** The end of a constant that names a class file, or of a pattern for such names. */
  private static final Pattern CLASS_FILE_NAME = Pattern.compile("\\.class\\$?(?![ -~])");

  /** Ways to read a jar, to find the files beside it, or to run native code or another process. */
  private static final List<String> WAYS_OUT =
      List.of(
          "java/util/zip/ZipFile",
          "java/util/jar/JarFile",
          "java/net/JarURLConnection",
          "newFileSystem",
          "getCodeSource",
          "java.class.path",
          "loadLibrary",
          "java/lang/foreign/",
          "java/lang/Process");

  static ClassFile of(byte[] bytes) {
    // A new writer numbers the constants in the order of their use, whatever the compiler did.
    ClassWriter writer = new ClassWriter(0);
    DebugStripper stripper = new DebugStripper(writer);
    try {
      new ClassReader(bytes).accept(stripper, 0);
    } catch (RuntimeException tooNewOrDamaged) {
      return new ClassFile(DigestUtils.sha256Hex(bytes), /* reachesOut= */ true);
    }
    byte[] stripped = writer.toByteArray();
    String constants = new String(stripped, ISO_8859_1);
    return new ClassFile(
        DigestUtils.sha256Hex(stripped),
        stripper.hasNativeMethod
            || CLASS_FILE_NAME.matcher(constants).find()
            || WAYS_OUT.stream().anyMatch(constants::contains));
  }

  /** ASM's own flag for this would also drop the parameters' names, which reflection can read. */
  private static final class DebugStripper extends ClassVisitor {
    boolean hasNativeMethod;

    DebugStripper(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitSource(@Nullable String source, @Nullable String debug) {}

    @Override
    public MethodVisitor visitMethod(
        int access,
        String name,
        String type,
        @Nullable String signature,
        String @Nullable [] thrown) {
      hasNativeMethod |= (access & Opcodes.ACC_NATIVE) != 0;
      return new MethodVisitor(api, super.visitMethod(access, name, type, signature, thrown)) {
        @Override
        public void visitLineNumber(int line, Label start) {}

        @Override
        public void visitLocalVariable(
            String variable,
            String itsType,
            @Nullable String generic,
            Label from,
            Label to,
            int slot) {}
      };
    }
  }
}
