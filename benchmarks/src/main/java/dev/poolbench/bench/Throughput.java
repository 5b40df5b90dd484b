package dev.poolbench.bench;

import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.ThreadParams;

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

  private PoolReplicas replicas;
  private MeasuredPool contender;

  @Setup
  public void start() throws InterruptedException {
    replicas =
        new PoolReplicas(
            PoolReplicas.MANY,
            queue,
            workers,
            capacity,
            () ->
                new MeasuredPool(
                    pool,
                    MeasuredPool.config(MeasuredPool.queues(pool, queue), capacity, workers)));
    // Some peers start their threads only when tasks come.
    for (MeasuredPool replica : replicas.all()) {
      new Burst(work).runOn(replica.executor());
    }
    contender = replicas.next();
  }

  @Setup(Level.Iteration)
  @SafeInSlices
  public void takeTheNextPool() {
    contender = replicas.next();
  }

  /**
   * The first submitter closes the pool, once all have stopped. If this state did, JMH would send
   * the other submitters to sleep for a second.
   */
  @State(Scope.Thread)
  public static class Submitter {
    @TearDown
    public void stop(Throughput benchmark, ThreadParams thread) throws InterruptedException {
      if (thread.getThreadIndex() == 0) {
        Burst.checkFatesAndClose(benchmark.contender);
        benchmark.replicas.close();
      }
    }
  }

  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(Burst.SIZE)
  public void burst(Submitter submitter) throws InterruptedException {
    new Burst(work).runOn(contender.executor());
  }
}
