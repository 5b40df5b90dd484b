package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/**
 * The burst of {@link Throughput} as a service would make it: each submission is a new object,
 * which has to reach the worker's CPU.
 *
 * <pre>java -jar benchmarks.jar Distinct -p pool=cas,forkjoin -p queue=task,lanes</pre>
 */
public class Distinct extends ShortTaskBenchmark {
  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(Burst.SIZE)
  public void tasks() throws InterruptedException {
    Executor executor = contender.executor();
    CountDownLatch pending = new CountDownLatch(Burst.SIZE);
    for (int i = 0; i < Burst.SIZE; i++) {
      executor.execute(new CountDown(pending));
    }
    MeasuredPool.await(pending);
  }

  /**
   * Submits callables, and then gets each result, the last first so as to wait only once. A future
   * lets its task run only once.
   */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(Burst.SIZE)
  public void futures() throws Exception {
    ExecutorService executor = contender.executor();
    Future<?>[] results = new Future<?>[Burst.SIZE];
    for (int i = 0; i < Burst.SIZE; i++) {
      boolean even = i % 2 == 0;
      results[i] =
          executor.submit(
              () -> {
                doWork();
                return even;
              });
    }
    for (int i = Burst.SIZE - 1; i >= 0; i--) {
      if (!results[i].get(MeasuredPool.PATIENCE.toSeconds(), SECONDS).equals(i % 2 == 0)) {
        throw new IllegalStateException("a future has another task's result");
      }
    }
  }
}
