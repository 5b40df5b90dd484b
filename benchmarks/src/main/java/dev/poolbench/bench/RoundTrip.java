package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Microseconds to execute one {@code FutureTask} and get its result. This is a closed loop: the
 * next task waits for the last, so it shows how fast workers wake, not latency under load.
 *
 * <pre>java -jar benchmarks.jar RoundTrip</pre>
 */
@BenchmarkMode(Mode.AverageTime)
// Slow pools make few calls, and so take longer to reach the optimising compiler.
@Warmup(iterations = 5, time = 400, timeUnit = MILLISECONDS)
@Measurement(iterations = 3, time = 250, timeUnit = MILLISECONDS)
public class RoundTrip extends PoolBenchmark {
  @Override
  int replicasWanted() {
    return PoolReplicas.MANY;
  }

  @Benchmark
  @CompilerControl(DONT_INLINE)
  public Boolean closedLoop() throws InterruptedException, ExecutionException {
    FutureTask<Boolean> task = new FutureTask<>(() -> true);
    contender.executor().execute(task);
    return task.get();
  }
}
