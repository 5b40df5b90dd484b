package dev.poolbench.sizer.search;

import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Work;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/**
 * A user's work, ready to be played on real pools.
 *
 * @param toRun gives what really runs in the place of each task of the traffic
 * @param nesting as in {@link PoolSizes}
 * @param findings what was learnt about the tasks, a sentence each
 */
public record Workload(
    SizingProblem problem,
    ThroughputLimit limit,
    Function<Arrival<Work>, Arrival<?>> toRun,
    int nesting,
    List<String> findings) {
  /** Runs each task as it is. */
  public static Workload synthetic(SizingProblem problem, int cores) {
    return new Workload(problem, ThroughputLimit.ofCores(cores), arrival -> arrival, 0, List.of());
  }

  /**
   * The arrivals of one trial. Each task is made only when its turn comes.
   *
   * @param horizon a synthetic task is cut short so as to end by then, if it starts at once
   */
  public Iterator<Arrival<?>> schedule(Traffic traffic, double load, long seed, Duration horizon) {
    Iterator<Arrival<Work>> planned = traffic.forTrial(load, seed);
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return planned.hasNext();
      }

      @Override
      public Arrival<?> next() {
        return toRun.apply(within(horizon, planned.next()));
      }
    };
  }

  private static Arrival<Work> within(Duration horizon, Arrival<Work> arrival) {
    Work work = arrival.task();
    long longest = Math.max(0, horizon.toNanos() - arrival.nanos());
    return work.nanos() <= longest
        ? arrival
        : new Arrival<>(
            arrival.nanos(),
            arrival.group(),
            new Work(Math.min(work.cpuNanos(), longest), Math.max(0, longest - work.cpuNanos())));
  }
}
