package dev.poolbench.measure.run.slices;

import dev.poolbench.measure.run.launch.IterationSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.StandardDeviation;

/** Watches one JVM of a row's first rounds for signs that slices would bias its score. */
final class SliceBiasDetector {
  private static final Duration LONG_SLICE = IterationSettings.SLICE.multipliedBy(8);

  /** Fewer may be the compiler's or the machine's doing. */
  private static final int MOST_LONG_SLICES_IN_A_ROW = 5;

  /** With fewer, neither sign below can be told from noise. */
  private static final int LEAST_TURNS = 10;

  /** How much more a turn's second slice may get done than its first, as a logarithm. */
  private static final double MOST_COLD_START = Math.log(1.1);

  /** In standard errors. Noise reaches it in about one JVM of 300. */
  private static final double SURE = 3.2;

  /** As a share of the JVM's own turns. Less may be the compilers, or the clock's coarse steps. */
  private static final double MOST_CPU_WHILE_WAITING = 0.15;

  /**
   * How many times as fast the warm-up may end as the slices run. The two meet different drift,
   * which on a shared core can explain nearly as much.
   */
  private static final double MOST_LOSS_TO_WAITS = 1.8;

  /** Operations a second, in each slice of the unbroken end of the warm-up. */
  private final List<Double> unbroken = new ArrayList<>();

  /** The same, in each slice that followed a wait. */
  private final List<Double> afterWaits = new ArrayList<>();

  private final List<Double> coldStarts = new ArrayList<>();
  private int longSlicesInARow;
  private Duration inTurns = Duration.ZERO;
  private Duration cpuWhileWaiting = Duration.ZERO;
  private Duration cpuAfterLastTurn = Duration.ZERO;

  /** Returns the reason against slices, if there is one now. */
  Optional<String> sliceTook(Duration time) {
    longSlicesInARow = time.compareTo(LONG_SLICE) < 0 ? 0 : longSlicesInARow + 1;
    return longSlicesInARow == MOST_LONG_SLICES_IN_A_ROW
        ? Optional.of("one call, with its set-up, lasts much longer than a slice")
        : Optional.empty();
  }

  void sawUnbroken(long operations, Duration length) {
    unbroken.add(speed(operations, length));
  }

  /** A turn of two measured slices, given by their operations and the CPU clock around them. */
  void sawTurn(long first, long second, Duration length, Duration cpuBefore, Duration cpuAfter) {
    if (!coldStarts.isEmpty()) {
      cpuWhileWaiting = cpuWhileWaiting.plus(cpuBefore).minus(cpuAfterLastTurn);
    }
    cpuAfterLastTurn = cpuAfter;
    inTurns = inTurns.plus(length);
    afterWaits.add(speed(first, length.dividedBy(2)));
    coldStarts.add(Math.log((double) Math.max(1, second) / Math.max(1, first)));
  }

  private static double speed(long operations, Duration length) {
    return Math.max(1, operations) * 1e9 / length.toNanos();
  }

  private static double mean(List<Double> speeds) {
    return speeds.stream().mapToDouble(it -> it).average().orElse(Double.NaN);
  }

  /** As a logarithm. The first half of the unbroken run is for winning the cache back. */
  private double lossToWaits() {
    return Math.log(
        mean(unbroken.subList(unbroken.size() / 2, unbroken.size())) / mean(afterWaits));
  }

  /** Returns the reason against slices that all the JVMs of one row show, if any. */
  static Optional<String> judge(List<SliceBiasDetector> jvms) {
    double[] logs =
        jvms.stream().flatMap(it -> it.coldStarts.stream()).mapToDouble(it -> it).toArray();
    if (logs.length < LEAST_TURNS) {
      return Optional.empty();
    }
    if (jvms.stream().mapToLong(it -> it.cpuWhileWaiting.toNanos()).sum()
        > MOST_CPU_WHILE_WAITING * jvms.stream().mapToLong(it -> it.inTurns.toNanos()).sum()) {
      return Optional.of(
          "its compiler, its collector or another thread works on while the JVM waits");
    }
    double mean = Mean.of(logs).getAsDouble();
    double error = StandardDeviation.of(logs).getAsDouble() / Math.sqrt(logs.length);
    // A cache that other machines share can take many slices to win back, and then a turn's second
    // slice is as slow as its first.
    double[] losses =
        jvms.stream()
            .filter(it -> it.unbroken.size() >= LEAST_TURNS && !it.afterWaits.isEmpty())
            .mapToDouble(SliceBiasDetector::lossToWaits)
            .toArray();
    if ((mean > MOST_COLD_START && mean > SURE * error)
        || (losses.length > 1 && Mean.of(losses).getAsDouble() > Math.log(MOST_LOSS_TO_WAITS))) {
      return Optional.of("it runs slower after each wait, as work does that lives in a cache");
    }
    return Optional.empty();
  }
}
