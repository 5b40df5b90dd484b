package dev.poolbench.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The most that any pool could reach: the tasks' work alone, on one thread for each CPU.
 *
 * <pre>java -jar benchmarks.jar 'PlainThreads|Throughput' -p work=500</pre>
 */
public class PlainThreads extends BenchmarkDefaults {
  @Param("500")
  public int work;

  @Benchmark
  public void ceiling() {
    Blackhole.consumeCPU(work);
  }
}
