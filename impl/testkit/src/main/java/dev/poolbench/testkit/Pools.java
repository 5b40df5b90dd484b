package dev.poolbench.testkit;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** Finds the factory that a value of the {@code pool} parameter names. */
public final class Pools {
  private Pools() {}

  /**
   * Makes pools of a class that has the JDK pool's seven-argument constructor and supports every
   * {@link Feature} of that pool. To call hooks, the class is extended.
   */
  public static PoolFactory dropIn(Class<? extends ThreadPoolExecutor> type) {
    try {
      return new ConstructorFactory(type, /* dropIn= */ true);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          type.getName() + " needs the public constructor " + e.getMessage(), e);
    }
  }

  /**
   * Looks up a pool in a list, or a class on the {@link UsersClassPath}: a {@link PoolFactory}, or
   * an {@code ExecutorService} with the JDK pool's seven-argument constructor.
   *
   * @throws IllegalArgumentException with a line for the user, if the name is none of those
   */
  public static <E extends Enum<E> & Labelled & PoolFactory> PoolFactory named(
      String name, Class<E> list) {
    Optional<E> builtIn = Labelled.find(list, name);
    if (builtIn.isPresent()) {
      return builtIn.get();
    }
    try {
      Class<?> type = UsersClassPath.load(name);
      if (PoolFactory.class.isAssignableFrom(type)) {
        return UsersClassPath.newFactory(
            type.asSubclass(PoolFactory.class),
            factory -> Objects.requireNonNull(factory.features(), "features() returned null"));
      }
      if (ExecutorService.class.isAssignableFrom(type)) {
        return new ConstructorFactory(type.asSubclass(ExecutorService.class), /* dropIn= */ false);
      }
      throw new IllegalArgumentException(
          name + " is neither a PoolFactory nor an ExecutorService" + ConstructorFactory.OTHERWISE);
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "'%s' is not one of %s, nor a class on --class-path"
              .formatted(name, String.join(", ", Labelled.labels(list))),
          e);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          name
              + " has no public constructor (int, int, long, TimeUnit, BlockingQueue,"
              + " ThreadFactory, RejectedExecutionHandler)"
              + ConstructorFactory.OTHERWISE,
          e);
    } catch (Error e) {
      // A static initialiser's own errors come as they are.
      throw new IllegalArgumentException(name + " cannot be loaded: " + Thrown.describe(e), e);
    }
  }
}
