package dev.poolbench.tune;

import java.util.Locale;

/** The sums over some readings in a row, during which a pool had one size. */
record Window(
    int size,
    Reading first,
    Reading last,
    int readings,
    double busySum,
    double busySquares,
    double queuedSum) {
  private static final double SHORTEST_SECONDS = 0.2;
  private static final double USUAL_LONGEST_SECONDS = 1;
  private static final int ENOUGH_TASKS = 40;

  /** Standard deviations of the load to have workers for. About one task in ten then waits. */
  private static final double SPARE = 1.5;

  static Window after(Reading first, int size) {
    return new Window(size, first, first, 0, 0, 0, 0);
  }

  Window and(Reading next) {
    return and(
        new Window(
            size, last, next, 1, next.busy(), (double) next.busy() * next.busy(), next.queued()));
  }

  Window and(Window next) {
    return new Window(
        size,
        first,
        next.last,
        readings + next.readings,
        busySum + next.busySum,
        busySquares + next.busySquares,
        queuedSum + next.queuedSum);
  }

  /** Whether it has seen enough tasks, or waiting for more would not be worth the time. */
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

  double secondsSince(Window earlier) {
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
    return busySum / readings;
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
    double sampling = busySum == 0 ? 0 : busySquares / (busySum * busySum) - 1.0 / readings;
    return Math.sqrt(1.0 / Math.max(1, tasks()) + Math.max(0, sampling));
  }

  /**
   * Whether tasks waited for over this share of their own time. One lost in a hundred counts too.
   */
  boolean waitsOver(double share) {
    return queuedSum > share * busySum || lost() > share * tasks() / 50;
  }

  /** How many others a running task sees: the mean for Poisson arrivals, and more in bursts. */
  double company() {
    return busySum == 0 ? 0 : busySquares / busySum - 1;
  }

  /** The workers that would keep tasks from waiting, if more of them made no task slower. */
  double demand(boolean inBursts) {
    double load =
        Math.max(inBursts ? company() : 0, Math.max(busy(), arrivalRate() * taskSeconds()));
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
        queuedSum / readings,
        rate(),
        1e3 * taskSeconds());
  }
}
