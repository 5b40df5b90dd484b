package dev.poolbench.sizer.search;

import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Work;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.HdrHistogram.Histogram;

/**
 * The queueing estimate: ideal first-come, first-served pools with a CPU for every worker. Played
 * out rather than solved, since no formula covers bursts, a bound and any task times.
 */
final class Simulation {
  private static final long REJECTED = -1;

  private record Pool(PoolSizes.Size size, LongMinHeap busyUntil, LongMinHeap waitingUntil) {}

  private final PoolSizes sizes;
  private final Pool[] pools;

  Simulation(PoolSizes sizes) {
    this.sizes = sizes;
    pools =
        sizes.pools().stream()
            .map(size -> new Pool(size, new LongMinHeap(), new LongMinHeap()))
            .toArray(Pool[]::new);
  }

  /** For each group. */
  static List<Performance> of(SizingProblem workload, double load, PoolSizes sizes) {
    Simulation simulation = new Simulation(sizes);
    List<TaskGroup> groups = workload.groups();
    Histogram[] latency = groups.stream().map(any -> new Histogram(3)).toArray(Histogram[]::new);
    long[] rejected = new long[groups.size()];
    long lastEnd = 1;
    for (Iterator<Arrival<Work>> all = workload.traffic().forSimulation(load); all.hasNext(); ) {
      Arrival<Work> arrival = all.next();
      long wait = simulation.waitOf(arrival);
      if (wait == REJECTED) {
        rejected[arrival.group()]++;
      } else {
        latency[arrival.group()].recordValue(wait + arrival.task().nanos());
        lastEnd = Math.max(lastEnd, arrival.nanos() + wait + arrival.task().nanos());
      }
    }
    double seconds = lastEnd / 1e9;
    List<Performance> figures = new ArrayList<>();
    for (int group = 0; group < groups.size(); group++) {
      double goodput = latency[group].getTotalCount() / seconds;
      figures.add(Performance.of(latency[group], rejected[group], goodput, groups.get(group)));
    }
    return figures;
  }

  /** The room that a pool's queue needs for all but one arrival in a thousand. */
  static int roomNeeded(Traffic traffic, PoolSizes sizes, int pool) {
    Simulation simulation = new Simulation(sizes);
    Histogram lengths = new Histogram(3);
    for (Iterator<Arrival<Work>> all = traffic.forSimulation(1); all.hasNext(); ) {
      Arrival<Work> arrival = all.next();
      if (sizes.poolOf(arrival.group()) == pool) {
        simulation.waitOf(arrival);
        lengths.recordValue(simulation.pools[pool].waitingUntil().size());
      }
    }
    return (int) lengths.getValueAtPercentile(99.9);
  }

  /**
   * Plays the next arrival. A request is as many tasks as it holds workers, and waits for the last.
   */
  long waitOf(Arrival<Work> arrival) {
    Work work = arrival.task();
    int tasks = (int) Math.max(1, Math.ceil(work.workers()));
    long nanos = Math.round(work.nanos() * work.workers() / tasks);
    long wait = 0;
    for (int i = 0; i < tasks && wait != REJECTED; i++) {
      wait = waitOf(pools[sizes.poolOf(arrival.group())], arrival.nanos(), nanos);
    }
    return wait;
  }

  private static long waitOf(Pool pool, long now, long nanos) {
    pool.waitingUntil().removeUpTo(now);
    if (pool.waitingUntil().size() >= pool.size().capacity()) {
      return REJECTED;
    }
    pool.busyUntil().removeUpTo(now);
    long start =
        pool.busyUntil().size() < pool.size().workers() ? now : pool.busyUntil().removeMin();
    pool.waitingUntil().add(start);
    pool.busyUntil().add(start + nanos);
    return start - now;
  }
}
