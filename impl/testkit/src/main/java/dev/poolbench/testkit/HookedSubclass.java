package dev.poolbench.testkit;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.concurrent.ExecutorService;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Subclasses any pool so that it calls {@link Hooks}, which Java cannot write for a superclass that
 * varies:
 *
 * <pre>
 * class Hooked extends POOL {
 *   Hooked(SEVEN ARGUMENTS, Hooks hooks) { this.hooks = hooks; super(SEVEN ARGUMENTS); }
 *   public void terminated() { hooks.terminated(); super.terminated(); }  // and the other two
 * }
 * </pre>
 */
final class HookedSubclass {
  private static final String NAME = "dev/poolbench/testkit/Hooked";
  private static final Type HOOKS = Type.getType(Hooks.class);

  private static final ClassValue<Constructor<?>> CONSTRUCTORS =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> pool) {
          return new SubclassLoader(pool).define().getConstructors()[0];
        }
      };

  /** Links the subclass to the very class that was given, and not to ours of the same name. */
  private static final class SubclassLoader extends ClassLoader {
    private final Class<?> pool;

    SubclassLoader(Class<?> pool) {
      super(Hooks.class.getClassLoader());
      this.pool = pool;
    }

    Class<?> define() {
      byte[] code = bytecode(Type.getInternalName(pool));
      return defineClass(null, code, 0, code.length);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      return name.equals(pool.getName()) ? pool : super.loadClass(name, resolve);
    }
  }

  private HookedSubclass() {}

  static ExecutorService create(Class<?> pool, PoolConfig config) {
    return ConstructorFactory.call(CONSTRUCTORS.get(pool), config.core(), config, config.hooks());
  }

  private static byte[] bytecode(String pool) {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(V17, ACC_PUBLIC, NAME, null, pool, null);
    type.visitField(ACC_FINAL, "hooks", HOOKS.getDescriptor(), null, null);

    MethodType seven = MethodType.methodType(void.class, ConstructorFactory.PARAMETERS);
    String eight = seven.appendParameterTypes(Hooks.class).toMethodDescriptorString();
    MethodVisitor code = type.visitMethod(ACC_PUBLIC, "<init>", eight, null, null);
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ALOAD, 9); // After this and the seven, of which a long takes two slots.
    code.visitFieldInsn(PUTFIELD, NAME, "hooks", HOOKS.getDescriptor());
    endWithSuper(code, pool, "<init>", seven.toMethodDescriptorString());

    for (Method hook : Hooks.class.getMethods()) {
      String descriptor = Type.getMethodDescriptor(hook);
      code = type.visitMethod(ACC_PUBLIC, hook.getName(), descriptor, null, null);
      code.visitVarInsn(ALOAD, 0);
      code.visitFieldInsn(GETFIELD, NAME, "hooks", HOOKS.getDescriptor());
      loadArguments(code, descriptor);
      code.visitMethodInsn(
          INVOKEINTERFACE, HOOKS.getInternalName(), hook.getName(), descriptor, true);
      endWithSuper(code, pool, hook.getName(), descriptor);
    }
    return type.toByteArray();
  }

  private static void endWithSuper(
      MethodVisitor code, String pool, String name, String descriptor) {
    code.visitVarInsn(ALOAD, 0);
    loadArguments(code, descriptor);
    code.visitMethodInsn(INVOKESPECIAL, pool, name, descriptor, false);
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
  }

  private static void loadArguments(MethodVisitor code, String descriptor) {
    int slot = 1;
    for (Type argument : Type.getArgumentTypes(descriptor)) {
      code.visitVarInsn(argument.getOpcode(ILOAD), slot);
      slot += argument.getSize();
    }
  }
}
