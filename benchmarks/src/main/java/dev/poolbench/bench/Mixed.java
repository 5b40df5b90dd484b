package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Set;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/**
 * Milliseconds for a fixed mix of every kind of short task. A shared JVM runs it before its rows.
 * The kinds alternate from the start, so the compiler has seen all of them when it first compiles
 * the pool.
 *
 * <pre>java -jar benchmarks.jar Mixed</pre>
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(MILLISECONDS)
public class Mixed extends PoolBenchmark {
  /**
   * The benchmark classes that need only a short warm-up after this. The round trip needs more,
   * since each of its pools must also learn whether spinning pays.
   */
  public static final Set<String> FAMILIES =
      Set.of("Throughput", "Distinct", "Nested", "Scheduling");

  /** Each row starts and ends pools of its own, and must not be the first to take those paths. */
  private static final int POOLS = 6;

  /** With all pools together, enough for the optimising compiler to reach each kind's loop. */
  private static final int PASSES = 8;

  private static final int ROUND_TRIPS = 100;

  @Benchmark
  public void everyKind() throws Exception {
    for (int i = 0; i < POOLS; i++) {
      try (MeasuredPool fresh = newContender()) {
        contender = fresh;
        runOnThisPool(/* yields= */ i < 2);
      }
    }
  }

  private void runOnThisPool(boolean yields) throws Exception {
    Distinct distinct = onThisPool(new Distinct());
    Nested nested = onThisPool(new Nested());
    Scheduling scheduling = onThisPool(new Scheduling());
    RoundTrip roundTrip = onThisPool(new RoundTrip());
    for (int pass = 0; pass < PASSES; pass++) {
      new Burst(0).runOn(contender.executor());
      distinct.tasks();
      distinct.futures();
      nested.fanOut();
      nested.futureChains();
      scheduling.chain();
      scheduling.pingPong();
      scheduling.busyRemote();
      for (int i = 0; i < ROUND_TRIPS; i++) {
        roundTrip.closedLoop();
      }
    }
    // One call has as many tasks as all the passes.
    if (yields) {
      scheduling.yieldMany();
    }
  }

  private <B extends PoolBenchmark> B onThisPool(B benchmark) {
    benchmark.contender = contender;
    benchmark.workers = workers;
    return benchmark;
  }
}
