package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Microseconds until every worker of an idle pool has started a task, when each task blocks. A
 * burst of empty tasks comes first, untimed, so this shows what a pool pays for waking its workers
 * sparingly.
 *
 * <pre>java -jar benchmarks.jar Wakeup -p pool=cas,jdk</pre>
 */
@BenchmarkMode(Mode.AverageTime)
public class Wakeup extends BenchmarkDefaults {
  @Param(MeasuredPool.BASELINE)
  public String pool;

  @Param({"task", "linked"})
  public String queue;

  @Param("0")
  public int capacity;

  @Param("200")
  public int workers;

  private MeasuredPool contender;
  private final BlockedWorkers blocked = new BlockedWorkers();

  @Setup
  public void start() {
    contender =
        new MeasuredPool(
            pool, MeasuredPool.config(MeasuredPool.queues(pool, queue), capacity, workers));
  }

  @Benchmark
  @CompilerControl(DONT_INLINE)
  public void allStart() throws InterruptedException {
    blocked.block(contender.executor(), workers);
  }

  /** The sleep lets the last workers park. */
  @TearDown(Level.Invocation)
  public void letThemGoIdle() throws InterruptedException {
    blocked.release();
    new Burst(0).runOn(contender.executor());
    MILLISECONDS.sleep(1);
  }

  @TearDown
  public void stop() {
    contender.close();
  }
}
