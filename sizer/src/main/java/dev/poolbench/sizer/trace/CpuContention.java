package dev.poolbench.sizer.trace;

import java.util.BitSet;
import java.util.stream.Stream;

/**
 * Takes out of a trace the time that computing tasks spent waiting for a core. It looks like
 * blocking, and would ask for more workers, although it came from having more workers than cores.
 * Tasks that arrived at an idle pool show how much a kind really blocks.
 */
final class CpuContention {
  private static final int FEWEST_UNDISTURBED = 100;
  private static final double MOSTLY_COMPUTING = 0.6;
  private static final double NOTICEABLY_SLOWER = 1.1;

  /** Sums over some tasks of one kind. */
  private static final class Sums {
    double nanos;
    double cpuNanos;

    void add(float duration, float cpu) {
      nanos += duration;
      cpuNanos += Math.min(cpu, duration);
    }

    double computing() {
      return cpuNanos / nanos;
    }
  }

  private CpuContention() {}

  /**
   * In each kind that computes and was slowed, gives a task the blocking time of a random
   * undisturbed one. Returns whether there was such a kind.
   */
  static boolean remove(
      long[] arrivals, float[] durations, float[] cpu, short[] kinds, int kindCount) {
    Sums[] all = Stream.generate(Sums::new).limit(kindCount).toArray(Sums[]::new);
    Sums[] undisturbed = Stream.generate(Sums::new).limit(kindCount).toArray(Sums[]::new);
    RowSample[] samples =
        Stream.generate(RowSample::new).limit(kindCount).toArray(RowSample[]::new);
    BitSet foundIdle = new BitSet();
    long busyUntil = Long.MIN_VALUE;
    for (int row = 0; row < arrivals.length; row++) {
      if (hasHung(durations[row], cpu[row])) {
        continue;
      }
      all[kinds[row]].add(durations[row], cpu[row]);
      if (arrivals[row] >= busyUntil) {
        foundIdle.set(row);
        samples[kinds[row]].offer(row);
        undisturbed[kinds[row]].add(durations[row], cpu[row]);
      }
      busyUntil = Math.max(busyUntil, arrivals[row] + (long) durations[row]);
    }
    // An unknown CPU time is NaN, which fails both comparisons.
    BitSet slowed = new BitSet();
    for (int kind = 0; kind < kindCount; kind++) {
      double alone = undisturbed[kind].computing();
      slowed.set(
          kind,
          samples[kind].offered() >= FEWEST_UNDISTURBED
              && alone >= MOSTLY_COMPUTING
              && alone >= NOTICEABLY_SLOWER * all[kind].computing());
    }
    for (int row = 0; row < arrivals.length; row++) {
      if (slowed.get(kinds[row]) && !foundIdle.get(row) && !hasHung(durations[row], cpu[row])) {
        int sampled = samples[kinds[row]].draw();
        durations[row] = cpu[row] + Math.max(0, durations[sampled] - cpu[sampled]);
      }
    }
    return !slowed.isEmpty();
  }

  /** No wait for a core explains that. */
  private static boolean hasHung(float duration, float cpu) {
    return duration > 1e9 && duration > 100 * cpu;
  }
}
