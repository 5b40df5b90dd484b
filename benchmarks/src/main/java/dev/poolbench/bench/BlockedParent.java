package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.ScalarResult;

/**
 * A task submits a child and blocks until the child has run, while the other workers are idle. The
 * row {@code wait.mean} has the microseconds from that submission to the child's start.
 *
 * <pre>java -jar benchmarks.jar BlockedParent -p pool=cas,jdk -p queue=lanes,linked</pre>
 */
@BenchmarkMode(Mode.AverageTime)
public class BlockedParent extends PoolBenchmark {
  /** Longer than any contender's workers spin. */
  private static final long IDLE_NANOS = MICROSECONDS.toNanos(200);

  private static final int LINKS = 2000;

  private long children;
  private long waitedNanos;

  @Setup(Level.Invocation)
  public void letTheWorkersPark() {
    LockSupport.parkNanos(IDLE_NANOS);
  }

  @Benchmark
  @CompilerControl(DONT_INLINE)
  public void childStart() throws Exception {
    waitedNanos += resultOf(new FutureTask<>(this::timeAChild));
    children++;
  }

  /**
   * The parent ends a chain of tasks, from which a pool may have concluded that it need wake nobody
   * for a worker's own task.
   */
  @Benchmark
  @CompilerControl(DONT_INLINE)
  public void childStartAfterChain() throws Exception {
    FutureTask<Long> parent = new FutureTask<>(this::timeAChild);
    chain(LINKS, parent);
    waitedNanos += parent.get(MeasuredPool.PATIENCE.toSeconds(), SECONDS);
    children++;
  }

  private void chain(int links, Runnable last) {
    contender.executor().execute(links == 0 ? last : () -> chain(links - 1, last));
  }

  private long timeAChild() throws Exception {
    long submitted = System.nanoTime();
    return resultOf(new FutureTask<>(System::nanoTime)) - submitted;
  }

  private long resultOf(FutureTask<Long> task) throws Exception {
    contender.executor().execute(task);
    return task.get(MeasuredPool.PATIENCE.toSeconds(), SECONDS);
  }

  @TearDown(Level.Iteration)
  @SafeInSlices
  public void reportTheWait() {
    double micros = waitedNanos / 1e3 / Math.max(1, children);
    SecondaryRows.report(
        List.of(new ScalarResult("wait.mean", micros, "us", AggregationPolicy.AVG)));
    children = 0;
    waitedNanos = 0;
  }
}
