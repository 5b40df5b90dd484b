package dev.poolbench.sizer.task;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.sizer.trace.RecordedNames;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one instance of a user's class: a task that all workers share, or a supplier of tasks. */
public final class UsersTasks {
  /** A task that is ready to run under the watchdog. */
  public record ReadyTask(String kind, Runnable task) {}

  private final Object instance;
  private final Watchdog watchdog;

  private UsersTasks(Object instance, Watchdog watchdog) {
    this.instance = instance;
    this.watchdog = watchdog;
  }

  /** Runs none of the user's code. Throws {@link BadInputException} if the class will not do. */
  public static Constructor<?> find(String name, ClassLoader loader) {
    try {
      Class<?> type = Class.forName(name, false, loader);
      if (Stream.of(Runnable.class, Callable.class, Supplier.class)
          .noneMatch(accepted -> accepted.isAssignableFrom(type))) {
        throw new BadInputException(
            "--task: " + name + " is not a Runnable, a Callable or a Supplier of either");
      }
      if (Modifier.isAbstract(type.getModifiers())) {
        throw new BadInputException("--task: " + name + " is abstract");
      }
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.trySetAccessible();
      return constructor;
    } catch (ClassNotFoundException e) {
      throw new BadInputException(
          "--task: no class " + name + " is on --class-path; a nested one is written Outer$Inner");
    } catch (NoSuchMethodException e) {
      throw new BadInputException("--task: " + name + " needs a constructor without arguments");
    } catch (LinkageError e) {
      throw new BadInputException("--task: " + name + " cannot be loaded: " + e);
    }
  }

  public static UsersTasks create(Constructor<?> constructor, Watchdog watchdog) {
    return new UsersTasks(watchdog.setUp("the constructor", constructor::newInstance), watchdog);
  }

  /** One call at a time, so that a supplier need not be thread-safe. */
  public synchronized ReadyTask next() {
    @Nullable Object task =
        instance instanceof Supplier<?> supplier
            ? watchdog.call("the supplier", supplier::get)
            : instance;
    Callable<?> call;
    if (task instanceof Callable<?> callable) {
      call = callable;
    } else if (task instanceof Runnable runnable) {
      call = Executors.callable(runnable);
    } else {
      throw watchdog.failed(
          "--task: the supplier gave %s, which is not a Runnable or a Callable"
              .formatted(task == null ? "null" : "a " + task.getClass().getName()));
    }
    return new ReadyTask(
        RecordedNames.kindOf(task.getClass().getName()), () -> watchdog.runTask(call));
  }
}
