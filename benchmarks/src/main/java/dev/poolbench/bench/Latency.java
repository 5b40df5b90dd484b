package dev.poolbench.bench;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.poolbench.contenders.BuiltInPolicy;
import dev.poolbench.sizer.load.Arrivals;
import dev.poolbench.sizer.load.Distribution;
import dev.poolbench.sizer.load.LoadResult;
import dev.poolbench.sizer.load.OpenLoop;
import dev.poolbench.sizer.load.RejectionAwareTask;
import dev.poolbench.sizer.load.Ticker;
import dev.poolbench.sizer.load.Work;
import dev.poolbench.testkit.Labelled;
import dev.poolbench.testkit.PoolConfig;
import org.openjdk.jmh.annotations.Param;

/**
 * Open-loop load: {@code rate} tasks a second, {@code burst} at a time, each computing for {@code
 * cpu} and blocking for {@code block} microseconds, varied by {@code distribution}.
 *
 * <pre>java -jar benchmarks.jar Latency -p pool=cas,jdk -p rate=5000 -p burst=1,32</pre>
 */
public class Latency extends OpenLoopBenchmark {
  @Param("abort")
  public String policy;

  @Param({"1000", "20000"})
  public int rate;

  @Param("1")
  public int burst;

  @Param("5")
  public int cpu;

  @Param("0")
  public int block;

  @Param("fixed")
  public String distribution;

  @Override
  PoolConfig config() {
    return super.config().handler(RejectionAwareTask.recording(BuiltInPolicy.named(policy)));
  }

  @Override
  OpenLoop newLoad() {
    return newLoad(
        new Arrivals(rate, burst),
        new Work(MICROSECONDS.toNanos(cpu), MICROSECONDS.toNanos(block)));
  }

  @Override
  OpenLoop newLoadForCompiling() {
    return newLoad(new Arrivals(40_000, 1), new Work(1000, 0));
  }

  private OpenLoop newLoad(Arrivals arrivals, Work work) {
    return new OpenLoop(
        contender.executor(),
        arrivals,
        Labelled.parse(Distribution.class, distribution).around(work),
        System.nanoTime(),
        Ticker.SYSTEM);
  }

  @Override
  void report(LoadResult window, long workerCpuNanos) {
    boolean followsErlangC =
        distribution.equals("exponential") && burst == 1 && capacity == 0 && cpu == 0;
    SecondaryRows.report(
        new SecondaryRows.Load(window, workerCpuNanos, followsErlangC ? workers : 0, "rejected"));
  }
}
