package dev.poolbench.sizer.task;

import static java.util.Objects.requireNonNull;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.sizer.trace.RecordedNames;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one instance of a user's class: a task or request that all share, or a supplier of them. */
public final class UsersTasks {
  /** A task that is ready to run under the watchdog. */
  public record ReadyTask(String kind, Runnable task) {}

  private final Object instance;
  private final Watchdog watchdog;
  private final RequestProbe probe;

  private UsersTasks(Object instance, Watchdog watchdog) {
    this.instance = instance;
    this.watchdog = watchdog;
    probe = new RequestProbe(watchdog);
  }

  /** Runs none of the user's code. Throws {@link BadInputException} if the class will not do. */
  public static Constructor<?> find(String name, ClassLoader loader) {
    return UsersClass.constructorOf(
        "--task",
        name,
        loader,
        List.of(Runnable.class, Callable.class, Function.class, Supplier.class),
        "a Runnable, a Callable, a Function<Executor, CompletionStage<?>> or a Supplier of any of them");
  }

  public static UsersTasks create(Constructor<?> constructor, Watchdog watchdog) {
    return new UsersTasks(
        watchdog.setUp("--task: the constructor", constructor::newInstance), watchdog);
  }

  /** One call at a time, so that a supplier need not be thread-safe. */
  public synchronized ReadyTask next() {
    @Nullable Object task =
        instance instanceof Supplier<?> supplier
            ? watchdog.call("--task: the supplier", supplier::get)
            : instance;
    Runnable ready = watched(task);
    return new ReadyTask(RecordedNames.kindOf(requireNonNull(task).getClass().getName()), ready);
  }

  @SuppressWarnings("unchecked") // A function of anything else throws, which the watchdog reports.
  private Runnable watched(@Nullable Object task) {
    if (task instanceof Callable<?> callable) {
      return () -> watchdog.runTask(callable);
    }
    if (task instanceof Runnable runnable) {
      return () -> watchdog.runTask(Executors.callable(runnable));
    }
    if (task instanceof Function<?, ?> request) {
      return new UsersRequest((Function<Executor, ?>) request, watchdog);
    }
    throw watchdog.failed(
        "--task: the supplier gave %s, which is not a Runnable, a Callable or a Function"
            .formatted(describe(task)));
  }

  RequestProbe probe() {
    return probe;
  }

  static String describe(@Nullable Object given) {
    return given == null ? "null" : "a " + given.getClass().getName();
  }
}
