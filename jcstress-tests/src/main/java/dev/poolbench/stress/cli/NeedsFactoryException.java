package dev.poolbench.stress.cli;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;

/** An executor that cannot be constructed. The message shows the factory that would do it. */
final class NeedsFactoryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  NeedsFactoryException(String cause, Class<?> executor) {
    super(
        """
        error: %s

        Write a PoolFactory like this in MyFactory.java, compile it with this jar on the class path,
        and pass --pool MyFactory --class-path FOLDER:

            import dev.poolbench.testkit.*;
            import java.util.concurrent.ExecutorService;

            public class MyFactory implements PoolFactory {
              public ExecutorService create(PoolConfig config) {
                %s
              }
            }

        More rules apply once its features() name the other settings that it passes on."""
            .formatted(cause.replaceAll("\\s+", " "), construction(executor)));
  }

  private static String construction(Class<?> executor) {
    boolean takesASize =
        Modifier.isPublic(executor.getModifiers())
            && !Modifier.isAbstract(executor.getModifiers())
            && Stream.of(executor.getConstructors())
                .filter(constructor -> constructor.getExceptionTypes().length == 0)
                .anyMatch(each -> List.of(each.getParameterTypes()).equals(List.of(int.class)));
    return takesASize
        ? "return new " + executor.getCanonicalName() + "(config.max());"
        : "throw new UnsupportedOperationException(\"return a new %s of config.max() threads\");"
            .formatted(executor.getSimpleName());
  }
}
