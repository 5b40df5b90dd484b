package dev.poolbench.bench;

import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Completed tasks per microsecond. Each submitter, which is a JMH thread, executes 4,096 tasks that
 * count down one latch, then waits for it. {@code work=500} makes a task about 1 µs long.
 *
 * <pre>java -jar benchmarks.jar Throughput -p pool=cas,jdk -p queue=task,linked -t 4</pre>
 */
public class Throughput extends BenchmarkDefaults {
  @Param(MeasuredPool.BASELINE)
  public String pool;

  @Param({"task", "linked"})
  public String queue;

  @Param("0")
  public int capacity;

  @Param({"2", "16"})
  public int workers;

  @Param("0")
  public int work;

  private MeasuredPool contender;

  @Setup
  public void start() {
    contender = new MeasuredPool(pool, MeasuredPool.config(queue, capacity, workers));
  }

  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(Burst.SIZE)
  public void burst() throws InterruptedException {
    new Burst(work).runOn(contender.executor());
  }

  @TearDown
  public void stop() throws InterruptedException {
    Burst.checkFatesAndClose(contender);
  }
}
