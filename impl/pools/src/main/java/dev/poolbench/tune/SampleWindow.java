package dev.poolbench.tune;

import java.util.Locale;

/** The sums over some samples in a row, during which a pool had one size. */
record SampleWindow(
    int size,
    PoolSample first,
    PoolSample last,
    int samples,
    double busySum,
    double busySquares,
    double queuedSum) {
  private static final double SHORTEST_SECONDS = 0.2;
  private static final double USUAL_LONGEST_SECONDS = 1;
  private static final int ENOUGH_TASKS = 40;

  /** Standard deviations of the load to have workers for. About one task in ten then waits. */
  private static final double SPARE = 1.5;

  static SampleWindow after(PoolSample first, int size) {
    return new SampleWindow(size, first, first, 0, 0, 0, 0);
  }

  SampleWindow and(PoolSample next) {
    return and(
        new SampleWindow(
            size, last, next, 1, next.busy(), (double) next.busy() * next.busy(), next.queued()));
  }

  SampleWindow and(SampleWindow next) {
    return new SampleWindow(
        size,
        first,
        next.last,
        samples + next.samples,
        busySum + next.busySum,
        busySquares + next.busySquares,
        queuedSum + next.queuedSum);
  }

  /** Whether enough tasks have ended to judge by, or a second has passed with none left waiting. */
  boolean isFull() {
    if (seconds() < USUAL_LONGEST_SECONDS) {
      return seconds() >= SHORTEST_SECONDS && tasks() >= Math.max(ENOUGH_TASKS, busy());
    }
    return tasks() >= Math.min(ENOUGH_TASKS, 2 * busy()) || (last.queued() == 0 && lost() == 0);
  }

  /**
   * Whether arrivals have outrun completions by three standard deviations, for a second or more.
   */
  boolean fallsBehind() {
    long arrivals = last.arrivalsSince(first);
    return seconds() >= USUAL_LONGEST_SECONDS
        && arrivals > tasks()
        && arrivals - tasks() > 3 * Math.sqrt((double) arrivals + tasks());
  }

  double secondsSince(SampleWindow earlier) {
    return last.secondsSince(earlier.last);
  }

  double seconds() {
    return last.secondsSince(first);
  }

  long tasks() {
    return last.completed() - first.completed();
  }

  private long lost() {
    return last.lost() - first.lost();
  }

  double busy() {
    return busySum / samples;
  }

  double rate() {
    return tasks() / seconds();
  }

  double arrivalRate() {
    return last.arrivalsSince(first) / seconds();
  }

  /** By Little's law, so the pool needs no timing. */
  double taskSeconds() {
    return busy() * seconds() / Math.max(1, tasks());
  }

  /**
   * The relative standard error of the rate and of the task time, if task times are exponential.
   */
  double error() {
    double sampling = busySum == 0 ? 0 : busySquares / (busySum * busySum) - 1.0 / samples;
    return Math.sqrt(1.0 / Math.max(1, tasks()) + Math.max(0, sampling));
  }

  /**
   * Whether tasks waited for over this share of their run time, or a fiftieth as many were lost.
   */
  boolean waitsOver(double share) {
    return queuedSum > share * busySum || lost() > share * tasks() / 50;
  }

  /**
   * How many other tasks run beside a task. Only in bursts is that more than the mean busy count.
   */
  double concurrencySeenByTasks() {
    return busySum == 0 ? 0 : busySquares / busySum - 1;
  }

  /** The workers that would keep tasks from waiting, if more of them made no task slower. */
  double demand(boolean inBursts) {
    double load =
        Math.max(
            inBursts ? concurrencySeenByTasks() : 0,
            Math.max(busy(), arrivalRate() * taskSeconds()));
    // Enough to work off the queue in a second, or in one task time.
    double backlog = last.queued() * Math.min(1, taskSeconds());
    return load + SPARE * Math.sqrt(load) + 0.5 + backlog;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.1f of %d workers were busy and %.1f tasks queued; %.0f a second ended, after %.1f ms each",
        busy(),
        size,
        queuedSum / samples,
        rate(),
        1e3 * taskSeconds());
  }
}
