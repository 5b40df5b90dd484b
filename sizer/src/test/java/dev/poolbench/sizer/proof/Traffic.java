package dev.poolbench.sizer.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Poisson arrivals, at a rate that goes through the phases again and again. */
record Traffic(List<Phase> phases) {
  /** A rate that lasts for a time drawn evenly from a range. */
  record Phase(double perSecond, double minMillis, double maxMillis) {}

  static Traffic steady(double perSecond) {
    return new Traffic(List.of(new Phase(perSecond, 1000, 1000)));
  }

  /** Returns the times of the arrivals, in nanoseconds from the start. */
  List<Long> times(int seconds, RandomGenerator random) {
    List<Long> times = new ArrayList<>();
    double limit = seconds * 1e3;
    double now = 0;
    for (int i = 0; now < limit; i++) {
      Phase phase = phases.get(i % phases.size());
      double spread = phase.maxMillis() - phase.minMillis();
      double end = Math.min(limit, now + phase.minMillis() + spread * random.nextDouble());
      double meanGap = 1e3 / phase.perSecond();
      now += meanGap * random.nextExponential();
      while (now < end) {
        times.add((long) (now * 1e6));
        now += meanGap * random.nextExponential();
      }
      // The gaps have no memory, so the one that crosses the end can be dropped.
      now = end;
    }
    return times;
  }
}
