package dev.poolbench.sizer.proof;

import java.util.Arrays;
import java.util.Locale;

/** What became of the arrivals to which one target applies. */
final class Tally {
  private final Target target;
  private final int arrivals;
  private final double[] latencies;
  private int ended;
  private int late;
  private int rejected;

  Tally(Target target, Load load) {
    this.target = target;
    arrivals = load.only(target.kind()).arrivals().size();
    latencies = new double[arrivals];
  }

  boolean counts(Runnable task) {
    return target.kind().includes(task);
  }

  synchronized void addLatency(long nanos) {
    double millis = nanos / 1e6;
    latencies[ended++] = millis;
    if (millis > target.millis()) {
      late++;
    }
  }

  synchronized void addRejection() {
    rejected++;
  }

  /** Whether over 1% of the whole load is late or rejected, which nothing later can undo. */
  synchronized boolean missed() {
    return 100L * (late + rejected) > arrivals;
  }

  /** Returns the p99 of the tasks that ran, by nearest rank. */
  synchronized String p99() {
    if (ended == 0) {
      return target.kind().label("none ran");
    }
    Arrays.sort(latencies, 0, ended);
    double millis = latencies[(99 * ended + 99) / 100 - 1];
    return target.kind().label(String.format(Locale.ROOT, "%.1fms", millis));
  }

  synchronized String lateShare() {
    return share(late);
  }

  synchronized String rejectedShare() {
    return share(rejected);
  }

  private String share(int count) {
    return target.kind().label(String.format(Locale.ROOT, "%.2f%%", 100.0 * count / arrivals));
  }
}
