package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Microseconds until every worker has started a task that blocks, right behind 2,000 empty tasks,
 * while other threads keep every CPU busy. A worker that gives its CPU away then waits for a whole
 * time slice.
 *
 * <pre>java -jar benchmarks.jar BusyMachine -p pool=cas,jdk -p workers=32</pre>
 */
@BenchmarkMode(Mode.AverageTime)
public class BusyMachine extends PoolBenchmark {
  private static final int EMPTY_TASKS = 2000;

  private volatile boolean busy;
  private List<Thread> others = List.of();
  private final BlockedWorkers blocked = new BlockedWorkers();

  /** For each iteration, so that they do not run in a rival's turn. */
  @Setup(Level.Iteration)
  @SafeInSlices
  public void startOtherWork() {
    busy = true;
    others =
        Stream.generate(() -> MeasuredPool.daemon(this::compute))
            .limit(Runtime.getRuntime().availableProcessors())
            .toList();
    others.forEach(Thread::start);
  }

  private void compute() {
    while (busy) {
      Blackhole.consumeCPU(1000);
    }
  }

  @Benchmark
  @CompilerControl(DONT_INLINE)
  public void blockingAfterBurst() throws InterruptedException {
    blocked.block(contender.executor(), workers);
  }

  /** The sleep lets the workers park. */
  @Setup(Level.Invocation)
  public void sendEmptyTasks() throws InterruptedException {
    MILLISECONDS.sleep(1);
    for (int i = 0; i < EMPTY_TASKS; i++) {
      contender.executor().execute(() -> {});
    }
  }

  @TearDown(Level.Invocation)
  public void releaseTheWorkers() throws InterruptedException {
    blocked.release();
  }

  @TearDown(Level.Iteration)
  @SafeInSlices
  public void stopOtherWork() throws InterruptedException {
    busy = false;
    for (Thread other : others) {
      other.join();
    }
  }
}
