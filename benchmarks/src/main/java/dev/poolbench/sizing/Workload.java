package dev.poolbench.sizing;

import dev.poolbench.load.Arrivals;
import dev.poolbench.load.Work;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What a pool is to be sized for, with the figures that follow from its tasks alone. */
public record Workload(
    Arrivals arrivals,
    Function<RandomGenerator, Work> tasks,
    double meanNanos,
    double meanCpuNanos,
    long p99Nanos) {
  private static final int SAMPLES = 200_000;

  public static Workload of(Arrivals arrivals, Function<RandomGenerator, Work> tasks) {
    RandomGenerator random = new SplittableRandom(0);
    List<Work> sample = Stream.generate(() -> tasks.apply(random)).limit(SAMPLES).toList();
    long[] nanos = sample.stream().mapToLong(Work::nanos).sorted().toArray();
    return new Workload(
        arrivals,
        tasks,
        LongStream.of(nanos).average().orElseThrow(),
        sample.stream().mapToLong(Work::cpuNanos).average().orElseThrow(),
        nanos[SAMPLES / 100 * 99]);
  }

  Workload times(double load) {
    return new Workload(
        new Arrivals(arrivals.rate() * load, arrivals.burst()),
        tasks,
        meanNanos,
        meanCpuNanos,
        p99Nanos);
  }

  /** How many tasks are under way on average. */
  public double busyWorkers() {
    return arrivals.rate() * meanNanos / 1e9;
  }

  public double busyCores() {
    return arrivals.rate() * meanCpuNanos / 1e9;
  }
}
