package dev.poolbench.tune;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.HdrHistogram.Histogram;

/** An ideal pool, with a longest wait, in front of a resource. Times are in seconds. */
final class SimulatedPool {
  private static final double MAX_WAIT = 0.5;
  private static final double PERIOD = Gauge.PERIOD_NANOS / 1e9;

  /** Task times are exponential, or spread evenly from half to one and a half times their mean. */
  record Load(
      double rate, double seconds, boolean exponential, int slots, boolean shared, int burst) {
    static final int UNLIMITED = 1_000_000;

    static Load blocking(double rate, double seconds) {
      return new Load(rate, seconds, true, UNLIMITED, false, 1);
    }

    static Load limited(double rate, double seconds, int slots) {
      return new Load(rate, seconds, true, slots, false, 1);
    }

    double utilisation() {
      return rate * seconds / slots;
    }
  }

  /** The tasks that were due in one stretch of time, and the sizes during it. */
  static final class Stretch {
    final Histogram micros = new Histogram(2);
    final List<Integer> sizes = new ArrayList<>();
    int good;

    double workers() {
      return sizes.stream().mapToInt(size -> size).average().orElseThrow();
    }
  }

  private record Task(double due, double work, double deadline, Stretch stretch) {}

  private record Served(double end, Task task) {}

  final List<Resize> decisions = new ArrayList<>();
  private final Deque<Task> queue = new ArrayDeque<>();
  private final Deque<Task> atTheResource = new ArrayDeque<>();
  private final PriorityQueue<Served> served =
      new PriorityQueue<>(Comparator.comparingDouble(Served::end));
  private final ControlLaw law;
  private int size;
  private double now;

  /** The work that each served task has had, counted from the start. Sharing slows this clock. */
  private double progress;

  private double nextReading = PERIOD;
  private long completed;
  private long lost;
  private boolean cpuIsFull;

  /** Above 1, a crowd at a shared resource lowers its rate. */
  double thrashing = 1;

  /** Workers that tasks hold for ever. */
  int hung;

  /** With equal bounds, its size is fixed. */
  SimulatedPool(int min, int max) {
    size = min;
    law = min == max ? null : new ControlLaw(min, max, min, reading());
  }

  private Reading reading() {
    return new Reading((long) (now * 1e9), busy(), queue.size(), completed, lost, cpuIsFull);
  }

  private int busy() {
    return hung + served.size() + atTheResource.size();
  }

  Stretch run(Load load, double seconds, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Stretch stretch = new Stretch();
    double end = now + seconds;
    double arrival = now + random.nextExponential() * load.burst / load.rate;
    while (now < end) {
      double speed =
          load.shared ? Math.pow(Math.min(1, (double) load.slots / served.size()), thrashing) : 1;
      cpuIsFull = load.shared && served.size() >= load.slots;
      double done = served.isEmpty() ? end + 1 : now + (served.peek().end - progress) / speed;
      double next = Math.min(Math.min(arrival, done), Math.min(nextReading, end));
      progress += (next - now) * speed;
      now = next;
      if (next == done) {
        finish(served.remove().task);
      } else if (next == arrival) {
        for (int i = 0; i < load.burst; i++) {
          double factor = load.exponential ? random.nextExponential() : random.nextDouble(0.5, 1.5);
          queue.add(
              new Task(now, factor * load.seconds, now + 1 + 2 * factor * load.seconds, stretch));
        }
        arrival += random.nextExponential() * load.burst / load.rate;
      } else if (next == nextReading) {
        steer();
        stretch.sizes.add(size);
      }
      dispatch(load);
    }
    return stretch;
  }

  private void steer() {
    nextReading += PERIOD;
    if (law != null) {
      law.decide(reading())
          .ifPresent(
              decision -> {
                decisions.add(decision);
                size = decision.to();
              });
    }
  }

  private void finish(Task task) {
    completed++;
    task.stretch.micros.recordValue((long) (1e6 * Math.max(0, now - task.due)));
    task.stretch.good += now <= task.deadline ? 1 : 0;
  }

  private void dispatch(Load load) {
    while (busy() < size && !queue.isEmpty()) {
      Task task = queue.remove();
      if (now - task.due > MAX_WAIT) {
        lost++;
      } else {
        atTheResource.add(task);
      }
    }
    while (!atTheResource.isEmpty() && (load.shared || served.size() < load.slots)) {
      Task task = atTheResource.remove();
      served.add(new Served(progress + task.work, task));
    }
  }
}
