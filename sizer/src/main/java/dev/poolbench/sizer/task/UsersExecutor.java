package dev.poolbench.sizer.task;

import java.lang.reflect.Constructor;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** The executor that a user runs today, built by their own class. */
public final class UsersExecutor {
  private static final String FLAG = "--current";

  private UsersExecutor() {}

  /** Runs none of the user's code. */
  public static Constructor<?> find(String name, ClassLoader loader) {
    return UsersClass.constructorOf(
        FLAG,
        name,
        loader,
        List.of(Executor.class, Supplier.class),
        "an Executor or a Supplier of one");
  }

  public static Executor create(Constructor<?> constructor, Watchdog watchdog) {
    Object instance = watchdog.setUp(FLAG + ": the constructor", constructor::newInstance);
    Object made =
        instance instanceof Executor
            ? instance
            : watchdog.setUp(FLAG + ": the supplier", ((Supplier<?>) instance)::get);
    if (!(made instanceof Executor executor)) {
      throw watchdog.failed(
          FLAG + ": the supplier gave " + UsersTasks.describe(made) + ", which is not an Executor");
    }
    // An executor that was never initialised fails here, before minutes are spent.
    watchdog.setUp(
        FLAG + ": execute",
        () -> {
          executor.execute(() -> {});
          return true;
        });
    return executor;
  }
}
