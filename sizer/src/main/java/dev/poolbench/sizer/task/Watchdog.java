package dev.poolbench.sizer.task;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.testkit.Thrown;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends the sizing as soon as the user's code throws or stops, on whatever thread it does. */
public final class Watchdog {
  private static final long SET_UP_NANOS = SECONDS.toNanos(60);

  /** Causes can form a cycle. */
  private static final int MOST_CAUSES = 100;

  private static final int MEAN_TIMES = 20;
  private static final int TARGETS = 3;

  /** {@code what} starts with the name of the flag that gave the code. */
  private record Call(String what, long since, long leastPatience) {}

  private final long patienceNanos;
  private final Map<Thread, Call> underWay = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable String> failure = new AtomicReference<>();
  private final LongAdder tasks = new LongAdder();
  private final LongAdder taskNanos = new LongAdder();

  public Watchdog(Duration loosestTarget) {
    this(loosestTarget, Duration.ofSeconds(10));
  }

  Watchdog(Duration loosestTarget, Duration leastPatience) {
    patienceNanos = Math.max(leastPatience.toNanos(), TARGETS * loosestTarget.toNanos());
  }

  /**
   * Does the job on another thread, which is left behind if the user's code fails.
   *
   * @throws BadInputException with what that code did, and where
   */
  public <T> T watch(Callable<T> job) throws InterruptedException {
    FutureTask<T> result = new FutureTask<>(job);
    Thread thread = new Thread(result, "sizing");
    thread.setDaemon(true);
    thread.start();
    while (true) {
      try {
        T done = result.get(100, MILLISECONDS);
        check();
        return done;
      } catch (TimeoutException stillWorking) {
        check();
      } catch (ExecutionException e) {
        check();
        throw e.getCause() instanceof BadInputException cause
            ? cause
            : new BadInputException(
                "the trials ended, as " + Thrown.describe(requireNonNullElse(e.getCause(), e)));
      }
    }
  }

  private void check() {
    String failed = failure.get();
    if (failed != null) {
      throw new BadInputException(failed);
    }
    // Behind an unfair lock, one task can wait for many others.
    long usual = MEAN_TIMES * (taskNanos.sum() / Math.max(1, tasks.sum()));
    underWay.forEach(
        (thread, call) -> {
          long nanos = System.nanoTime() - call.since();
          if (nanos > Math.max(usual, call.leastPatience())) {
            throw new BadInputException(
                "%s has not ended after %d s; it is in %s"
                    .formatted(
                        call.what(),
                        NANOSECONDS.toSeconds(nanos),
                        StackLocation.place(thread.getStackTrace())));
          }
        });
  }

  <T> T setUp(String what, Callable<T> code) {
    return call(new Call(what, System.nanoTime(), SET_UP_NANOS), code);
  }

  <T> T call(String what, Callable<T> code) {
    return call(new Call(what, System.nanoTime(), patienceNanos), code);
  }

  /** Does not throw, since a pool would only print it and go on. */
  void runTask(Callable<?> task) {
    long start = System.nanoTime();
    try {
      call("--task: a task", task);
    } catch (BadInputException reported) {
      return;
    }
    taskNanos.add(System.nanoTime() - start);
    tasks.increment();
  }

  private <T> T call(Call call, Callable<T> code) {
    // Under caller-runs, one task may run inside another.
    Call outer = underWay.put(Thread.currentThread(), call);
    try {
      return code.call();
    } catch (Throwable thrown) {
      throw threw(call.what(), thrown);
    } finally {
      underWay.compute(Thread.currentThread(), (thread, inner) -> outer);
    }
  }

  /** Notes that the user's code threw, and returns that to be thrown. */
  BadInputException threw(String what, Throwable thrown) {
    List<Throwable> chain = causesOf(thrown);
    Throwable root = chain.get(chain.size() - 1);
    Throwable own = chain.stream().filter(each -> !isWrapper(each)).findFirst().orElse(root);
    return failed(
        "%s threw %s%s in %s%s"
            .formatted(
                what,
                own,
                own.getCause() == null ? "" : " (caused by " + root + ")",
                StackLocation.place(own.getStackTrace()),
                underWay.size() > 1 ? ", with " + underWay.size() + " under way" : ""));
  }

  /** It comes first itself. */
  static List<Throwable> causesOf(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .limit(MOST_CAUSES)
        .toList();
  }

  /** How long a task may take, at least. */
  Duration patience() {
    return Duration.ofNanos(patienceNanos);
  }

  private static boolean isWrapper(Throwable e) {
    return e instanceof InvocationTargetException
        || e instanceof ExceptionInInitializerError
        || e instanceof CompletionException;
  }

  /** Notes a failure, and returns it to be thrown. The first one is what the user sees. */
  BadInputException failed(String message) {
    failure.compareAndSet(null, message);
    return new BadInputException(message);
  }
}
