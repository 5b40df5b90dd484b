package dev.poolbench.bench;

import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import java.util.concurrent.CountDownLatch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Microseconds that one call of {@code execute} takes among many submitters, ranked by its p99.9. A
 * closed loop: after every 4,096 tasks a submitter waits for them, and that is not timed.
 *
 * <pre>java -jar benchmarks.jar Submitters -p pool=cas,jdk -t 8</pre>
 */
@BenchmarkMode(Mode.SampleTime)
public class Submitters extends PoolBenchmark {
  @Override
  int replicasWanted() {
    return PoolReplicas.MANY;
  }

  /** One submitter's tasks. */
  @State(Scope.Thread)
  public static class Batch {
    private CountDownLatch pending = new CountDownLatch(Burst.SIZE);
    private Runnable task = pending::countDown;
    private int sent;

    @Setup(Level.Invocation)
    public void awaitIfAllSent() throws InterruptedException {
      if (sent == Burst.SIZE) {
        MeasuredPool.await(pending);
        pending = new CountDownLatch(Burst.SIZE);
        task = pending::countDown;
        sent = 0;
      }
    }
  }

  @Benchmark
  @CompilerControl(DONT_INLINE)
  public void execute(Batch batch) {
    contender.executor().execute(batch.task);
    batch.sent++;
  }
}
