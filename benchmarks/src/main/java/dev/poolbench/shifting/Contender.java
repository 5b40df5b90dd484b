package dev.poolbench.shifting;

import static java.util.concurrent.TimeUnit.MINUTES;

import com.netflix.concurrency.limits.Limiter;
import com.netflix.concurrency.limits.limit.Gradient2Limit;
import com.netflix.concurrency.limits.limit.WindowedLimit;
import com.netflix.concurrency.limits.limiter.SimpleLimiter;
import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.tune.AutoSize;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;

/**
 * One way of sizing a pool.
 *
 * @param entrance where tasks go in, on their way to {@code threads}
 * @param expired tasks that it accepted and then dropped
 */
public record Contender(
    Executor entrance, ExecutorService threads, IntSupplier workers, LongSupplier expired) {
  public static final String AUTO = "auto";
  public static final String FIXED = "fixed-";

  private static final Duration MAX_WAIT = Duration.ofMillis(500);
  private static final int MOST_SELF_SIZED = 256;

  /** Without a bound, overload would have a cached pool exhaust the machine. */
  private static final int MOST_CACHED = 4000;

  /** Throws {@code IllegalArgumentException}, saying what is valid, if this is not. */
  public static void check(String name) {
    if (fixedSize(name).isEmpty() && !name.matches("auto|cached|virtual|gradient2")) {
      throw new IllegalArgumentException(
          "'"
              + name
              + "' is not one of auto, cached, virtual, gradient2, or fixed-1 to fixed-9999");
    }
  }

  public static OptionalInt fixedSize(String name) {
    return name.matches(FIXED + "[1-9]\\d{0,3}")
        ? OptionalInt.of(Integer.parseInt(name.substring(FIXED.length())))
        : OptionalInt.empty();
  }

  public static Contender named(String name) {
    return switch (name) {
      case AUTO -> selfSized();
      case "cached" -> cached();
      case "virtual" -> virtual();
      case "gradient2" -> limited();
      default -> of(ours(fixedSize(name).orElseThrow()));
    };
  }

  private static ThreadPool ours(int size) {
    return ThreadPool.builder()
        .size(size)
        .queueCapacity(Integer.MAX_VALUE)
        .maxWait(MAX_WAIT, task -> {})
        .daemon(true)
        .build();
  }

  private static Contender of(ThreadPool pool) {
    return new Contender(pool, pool, pool::getMaximumPoolSize, () -> pool.snapshot().expired());
  }

  private static Contender selfSized() {
    ThreadPool pool = ours(1);
    AutoSize.on(pool).between(1, MOST_SELF_SIZED).start();
    return of(pool);
  }

  private static ThreadPoolExecutor cachedPool() {
    return new ThreadPoolExecutor(0, MOST_CACHED, 1, MINUTES, new SynchronousQueue<>());
  }

  private static Contender cached() {
    ThreadPoolExecutor pool = cachedPool();
    return new Contender(pool, pool, pool::getPoolSize, () -> 0);
  }

  private static Contender virtual() {
    ExecutorService threads =
        BuiltInPool.VIRTUAL.create(new PoolConfig(1, 1, new SynchronousQueue<>()));
    AtomicInteger alive = new AtomicInteger();
    Executor counting =
        task -> {
          alive.incrementAndGet();
          threads.execute(
              () -> {
                task.run();
                alive.decrementAndGet();
              });
        };
    return new Contender(counting, threads, alive::get, () -> 0);
  }

  /** With the settings of its own README. It has no queue: what is over the limit is refused. */
  private static Contender limited() {
    ThreadPoolExecutor pool = cachedPool();
    SimpleLimiter<String> limiter =
        SimpleLimiter.newBuilder()
            .limit(WindowedLimit.newBuilder().build(Gradient2Limit.newDefault()))
            .build();
    Executor limiting =
        task -> {
          Limiter.Listener permit =
              limiter.acquire("").orElseThrow(RejectedExecutionException::new);
          pool.execute(
              () -> {
                task.run();
                permit.onSuccess();
              });
        };
    return new Contender(limiting, pool, limiter::getLimit, () -> 0);
  }
}
