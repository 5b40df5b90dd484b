package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Completed tasks per microsecond. Each submitter, which is a JMH thread, executes 4,096 tasks that
 * count down one latch, then waits for it. {@code work=500} makes a task about 1 µs long.
 *
 * <pre>java -jar benchmarks.jar Throughput -p pool=cas,jdk -p queue=task,linked -t 4</pre>
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(MICROSECONDS)
@Fork(3)
@Warmup(iterations = 3, time = 200, timeUnit = MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = MILLISECONDS)
public class Throughput {
  @Param({"cas", "lock", "split", "jdk", "forkjoin"})
  public String pool;

  @Param({"task", "linked"})
  public String queue;

  @Param("0")
  public int capacity;

  @Param({"2", "16"})
  public int workers;

  @Param("0")
  public int work;

  private Contender contender;

  @Setup
  public void start() {
    contender = new Contender(pool, Contender.config(queue, capacity, workers));
  }

  @Benchmark
  @OperationsPerInvocation(Burst.SIZE)
  public void burst() throws InterruptedException {
    Burst burst = new Burst(work);
    burst.submitTo(contender.executor());
    burst.await();
  }

  @TearDown
  public void stop() {
    contender.close();
  }
}
