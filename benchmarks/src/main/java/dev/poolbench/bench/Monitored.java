package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import dev.poolbench.monitor.Snapshot;
import dev.poolbench.pool.ThreadPool;
import dev.poolbench.pool.Variant;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The burst of {@link Throughput}, while another thread reads the pool's metrics {@code polls}
 * times a second: through the JDK's {@code getters}, by {@code snapshot}, or by snapshot of a pool
 * with {@code timing} on. With {@code none} it only wakes, which shows what the thread itself
 * costs.
 *
 * <pre>java -jar benchmarks.jar Monitored -p queue=task -p polls=0,1000</pre>
 */
public class Monitored extends PoolBenchmark {
  @Param({"0", "10000"})
  public int polls;

  @Param("getters")
  public String metrics;

  @Param("0")
  public int work;

  private ScheduledExecutorService poller;
  private @Nullable Future<?> polling;

  // These keep the reads from being optimised away.
  volatile long reading;
  volatile @Nullable Snapshot snapshot;

  @Override
  MeasuredPool newContender() {
    return !metrics.equals("timing")
        ? super.newContender()
        : new MeasuredPool(
            ThreadPool.builder()
                .variant(Variant.valueOf(pool.toUpperCase(Locale.ROOT)))
                .size(workers)
                .queue(config().queue())
                .daemon(true)
                .timing(Duration.ofMinutes(1))
                .build());
  }

  @Setup(Level.Iteration)
  public void startPolling() {
    poller = Executors.newSingleThreadScheduledExecutor(MeasuredPool::daemon);
    if (polls > 0) {
      polling = poller.scheduleAtFixedRate(this::poll, 0, SECONDS.toNanos(1) / polls, NANOSECONDS);
    }
  }

  private void poll() {
    ThreadPoolExecutor managed = contender.managed();
    switch (metrics) {
      case "none" -> {}
      case "getters" ->
          reading =
              managed.getCompletedTaskCount()
                  + managed.getActiveCount()
                  + managed.getPoolSize()
                  + managed.getLargestPoolSize()
                  + managed.getQueue().size();
      default -> snapshot = ((ThreadPool) managed).snapshot();
    }
  }

  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(Burst.SIZE)
  public void burst() throws InterruptedException {
    new Burst(work).runOn(contender.executor());
  }

  @TearDown(Level.Iteration)
  public void stopPolling() throws InterruptedException, ExecutionException {
    if (polling != null && polling.isDone()) {
      // It ends early only by throwing, which must fail the benchmark.
      polling.get();
    }
    poller.shutdownNow();
  }
}
