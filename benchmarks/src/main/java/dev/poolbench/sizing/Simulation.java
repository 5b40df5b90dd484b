package dev.poolbench.sizing;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.HdrHistogram.Histogram;

/**
 * The queueing estimate: an ideal first-come, first-served pool with a CPU for every worker. Played
 * out rather than solved, since no formula covers bursts, a bound and any task times.
 */
final class Simulation {
  static final int UNBOUNDED = Integer.MAX_VALUE;

  private static final int TASKS = 300_000;

  private Simulation() {}

  static Performance of(Workload workload, int workers, int capacity) {
    RandomGenerator random = new SplittableRandom(0);
    Queue<Long> workersFreeAt = new PriorityQueue<>(Collections.nCopies(workers, 0L));
    Queue<Long> waitingUntil = new ArrayDeque<>();
    Histogram latency = new Histogram(3);
    long now = 0;
    for (int task = 0; task < TASKS; task++) {
      now += workload.arrivals().gapNanos(task, random);
      long service = workload.tasks().apply(random).nanos();
      while (!waitingUntil.isEmpty() && waitingUntil.element() <= now) {
        waitingUntil.remove();
      }
      if (waitingUntil.size() < capacity) {
        long start = Math.max(now, workersFreeAt.remove());
        waitingUntil.add(start);
        workersFreeAt.add(start + service);
        latency.recordValue(start + service - now);
      }
    }
    double ran = latency.getTotalCount();
    return new Performance(
        latency.getValueAtPercentile(50),
        latency.getValueAtPercentile(99),
        ran * 1e9 / Collections.max(workersFreeAt),
        1 - ran / TASKS);
  }
}
