package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Microseconds to execute one {@code FutureTask} and get its result. This is a closed loop: the
 * next task waits for the last, so it shows how fast workers wake, not latency under load.
 *
 * <pre>java -jar benchmarks.jar RoundTrip</pre>
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(MICROSECONDS)
@Fork(3)
@Warmup(iterations = 3, time = 200, timeUnit = MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = MILLISECONDS)
public class RoundTrip {
  @Param({"cas", "lock", "split", "jdk", "forkjoin"})
  public String pool;

  @Param({"task", "linked"})
  public String queue;

  @Param("0")
  public int capacity;

  @Param("2")
  public int workers;

  private Contender contender;

  @Setup
  public void start() {
    contender = new Contender(pool, Contender.config(queue, capacity, workers));
  }

  @Benchmark
  public Boolean closedLoop() throws InterruptedException, ExecutionException {
    FutureTask<Boolean> task = new FutureTask<>(() -> true);
    contender.executor().execute(task);
    return task.get();
  }

  @TearDown
  public void stop() {
    contender.close();
  }
}
