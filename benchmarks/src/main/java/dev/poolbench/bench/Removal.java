package dev.poolbench.bench;

import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;

/**
 * Microseconds to queue a task and take it back, as a timeout does, while every worker is blocked
 * and {@code waiting} tasks are ahead of it. After each of those, {@code gaps} more have been
 * removed.
 *
 * <pre>java -jar benchmarks.jar Removal -p waiting=10000 -p gaps=99</pre>
 */
@BenchmarkMode(Mode.AverageTime)
public class Removal extends PoolBenchmark {
  @Param({"1", "1000"})
  public int waiting;

  @Param("0")
  public int gaps;

  private final CountDownLatch over = new CountDownLatch(1);

  private static final class Task implements Runnable {
    @Override
    public void run() {}
  }

  @Override
  MeasuredPool newContender() {
    MeasuredPool stalled = super.newContender();
    CountDownLatch blocked = new CountDownLatch(workers);
    for (int i = 0; i < workers; i++) {
      stalled.executor().execute(new Blocking(blocked, over));
    }
    try {
      MeasuredPool.await(blocked);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    Runnable timedOut = new Task();
    for (int i = 0; i < waiting * (1 + gaps); i++) {
      stalled.executor().execute(i % (1 + gaps) == 0 ? new Task() : timedOut);
    }
    stalled.managed().getQueue().removeIf(timedOut::equals);
    return stalled;
  }

  @Benchmark
  @CompilerControl(DONT_INLINE)
  public void executeThenRemove() {
    ThreadPoolExecutor managed = contender.managed();
    Runnable task = new Task();
    managed.execute(task);
    if (!managed.remove(task)) {
      throw new IllegalStateException("a task that no worker could take was not in the queue");
    }
  }

  @Override
  void beforeStopping() {
    over.countDown();
  }
}
