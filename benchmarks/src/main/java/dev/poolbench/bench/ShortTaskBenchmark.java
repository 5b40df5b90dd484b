package dev.poolbench.bench;

import java.util.concurrent.CountDownLatch;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.infra.Blackhole;

/**
 * A benchmark of short tasks, each of which must run exactly once. One that is lost keeps its
 * invocation from ending, and one that runs twice fails the trial. {@code work=500} makes a task
 * about 1 µs long.
 */
public abstract class ShortTaskBenchmark extends PoolBenchmark {
  @Param("0")
  public int work;

  private volatile boolean ranTwice;

  @Override
  int replicasWanted() {
    return PoolReplicas.MANY;
  }

  final void doWork() {
    if (work > 0) {
      Blackhole.consumeCPU(work);
    }
  }

  final void noteSecondRun() {
    ranTwice = true;
  }

  @Override
  void afterStopping() {
    if (ranTwice) {
      throw new IllegalStateException("a task ran more than once");
    }
  }

  /** A task that is submitted once, does the benchmark's work, and then takes its next step. */
  abstract class Once implements Runnable {
    private boolean ran;

    /** Each subclass calls this from a {@code run} of its own, as unrelated tasks would have. */
    final void begin() {
      if (ran) {
        noteSecondRun();
      }
      ran = true;
      doWork();
    }
  }

  final class CountDown extends Once {
    private final CountDownLatch pending;

    CountDown(CountDownLatch pending) {
      this.pending = pending;
    }

    @Override
    public void run() {
      begin();
      pending.countDown();
    }
  }
}
