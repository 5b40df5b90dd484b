package dev.poolbench.sizer.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Tasks and their times, drawn beforehand so that a slow pool cannot hold back the arrivals. */
record Load(List<Arrival> arrivals) {
  /** A task that is due some nanoseconds after the start. */
  record Arrival(long nanos, Runnable task) {}

  static Load draw(Workload workload, Traffic traffic, int seconds, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Arrival> arrivals = new ArrayList<>();
    for (long nanos : traffic.times(seconds, random)) {
      arrivals.add(new Arrival(nanos, workload.next(random)));
    }
    return new Load(arrivals);
  }

  Load only(Kind kind) {
    return new Load(arrivals.stream().filter(arrival -> kind.includes(arrival.task())).toList());
  }
}
