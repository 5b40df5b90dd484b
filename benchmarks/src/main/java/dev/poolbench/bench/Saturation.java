package dev.poolbench.bench;

import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import dev.poolbench.contenders.BuiltInPolicy;
import dev.poolbench.sizer.load.RejectionAwareTask;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionHandler;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Completed tasks per microsecond when submitters never let up and the queue is full. One operation
 * is one task that ran, on a worker or on its caller, so a policy gains nothing by refusing
 * quickly. What became of the other submissions is in the secondary rows.
 *
 * <pre>java -jar benchmarks.jar Saturation -p pool=cas,jdk</pre>
 */
public class Saturation extends BenchmarkDefaults {
  @Param(MeasuredPool.BASELINE)
  public String pool;

  @Param({"task", "linked", "array"})
  public String queue;

  @Param("64")
  public int capacity;

  @Param({"abort", "caller-runs", "discard", "discard-oldest"})
  public String policy;

  @Param("2")
  public int workers;

  @Param("500")
  public int work;

  private PoolReplicas replicas;
  private MeasuredPool contender;
  private final Queue<FloodTask> floods = new ConcurrentLinkedQueue<>();

  /** The rates that JMH reports beside the score. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class Refusals {
    public long callerRan;
    public long rejected;
    public long discarded;
  }

  /** One submitter's tasks. */
  @State(Scope.Thread)
  public static class Submitter {
    private FloodTask flood;

    @Setup
    public void start(Saturation benchmark) {
      flood = new FloodTask(benchmark.work);
      benchmark.floods.add(flood);
    }
  }

  @Setup
  public void start() {
    RejectedExecutionHandler handler = RejectionAwareTask.recording(BuiltInPolicy.named(policy));
    replicas =
        new PoolReplicas(
            PoolReplicas.MANY,
            queue,
            workers,
            capacity,
            () ->
                new MeasuredPool(
                    pool,
                    MeasuredPool.config(MeasuredPool.queues(pool, queue), capacity, workers)
                        .handler(handler)));
    contender = replicas.next();
  }

  @Setup(Level.Iteration)
  @SafeInSlices
  public void takeTheNextPool() {
    contender = replicas.next();
  }

  @Benchmark
  @CompilerControl(DONT_INLINE)
  @OperationsPerInvocation(Burst.SIZE)
  public void flood(Submitter submitter, Refusals refusals) throws InterruptedException {
    submitter.flood.complete(Burst.SIZE, contender.executor(), refusals);
  }

  @TearDown
  public void stop() {
    replicas.close();
    floods.forEach(FloodTask::checkThatFatesAddUp);
  }
}
