package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Microseconds for one change in a pool's workers. These reach the run state and worker count,
 * which a warm pool only reads.
 *
 * <pre>java -jar benchmarks.jar Lifecycle -p queue=task -p workers=8</pre>
 */
@BenchmarkMode(Mode.AverageTime)
public class Lifecycle extends PoolBenchmark {
  /** Creates a pool, runs a task for each worker, shuts it down and waits for it. */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  public void startAndShutdown() throws InterruptedException {
    try (MeasuredPool brief = newContender()) {
      runTasks(brief.executor(), workers);
    }
  }

  /**
   * Doubles the size, runs a task for each worker, halves it again and waits for the spare workers
   * to go.
   */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  @SuppressWarnings("ThreadPriorityCheck") // The workers need the CPU in order to leave.
  public void growAndShrink() throws InterruptedException {
    ThreadPoolExecutor managed = contender.managed();
    managed.setMaximumPoolSize(2 * workers);
    managed.setCorePoolSize(2 * workers);
    runTasks(managed, 2 * workers);
    managed.setCorePoolSize(workers);
    managed.setMaximumPoolSize(workers);
    while (managed.getPoolSize() > workers) {
      if (Thread.interrupted()) {
        throw new InterruptedException("the pool did not shrink");
      }
      Thread.yield();
    }
  }

  /** Makes workers expire as soon as they are idle. */
  @State(Scope.Benchmark)
  public static class Expiring {
    @Setup
    public void shortenKeepAlive(Lifecycle benchmark) {
      benchmark.contender.managed().setKeepAliveTime(1, NANOSECONDS);
      benchmark.contender.managed().allowCoreThreadTimeOut(true);
    }
  }

  /** Runs one task on a pool whose workers keep expiring, so that submitters keep adding them. */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  public void churn(Expiring expiring) throws InterruptedException {
    runTasks(contender.executor(), 1);
  }

  private static void runTasks(Executor executor, int tasks) throws InterruptedException {
    CountDownLatch pending = new CountDownLatch(tasks);
    for (int i = 0; i < tasks; i++) {
      executor.execute(pending::countDown);
    }
    MeasuredPool.await(pending);
  }
}
