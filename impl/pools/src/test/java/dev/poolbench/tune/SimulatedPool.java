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
  private static final double PERIOD = PoolSampler.PERIOD_NANOS / 1e9;
  private static final double IDLE_PERIOD = PoolSampler.IDLE_PERIOD_NANOS / 1e9;
  private static final long SAMPLES_PER_SNAPSHOT =
      PoolSampler.SNAPSHOT_PERIOD_NANOS / PoolSampler.PERIOD_NANOS;
  private static final double IDLE_AFTER = PoolSampler.IDLE_AFTER_NANOS / 1e9;

  /**
   * Task times are exponential, or spread evenly from half to one and a half times their mean.
   *
   * @param slots how many tasks the resource serves at full speed; a CPU quota may be a fraction
   * @param shared whether the resource is a CPU, which serves any number of tasks more slowly
   */
  record Load(
      double rate, double seconds, boolean exponential, double slots, boolean shared, int burst) {
    static final int UNLIMITED = 1_000_000;

    static Load blocking(double rate, double seconds) {
      return new Load(rate, seconds, true, UNLIMITED, false, 1);
    }

    static Load computing(double rate, double seconds, double cpus) {
      return new Load(rate, seconds, false, cpus, true, 1);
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

  /** A request, or a task that a request waits for. Only the deepest tasks use the resource. */
  private static final class Task {
    double due;
    double work;
    Stretch stretch;
    Task parent;
    int level;
    int openChildren;
    boolean failed;
  }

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

  private double nextSample = PERIOD;
  private long completed;
  private long lost;
  private long completedAtLastSample;
  private long samples;
  private double workSeen;
  private int waitingParents;
  private Load load = Load.blocking(0, 0);

  /** Above 1, a crowd at a shared resource lowers its rate. */
  double thrashing = 1;

  /** Workers that tasks hold for ever. */
  int hung;

  /** Each task above this level submits {@link #fanOut} tasks to this pool and waits for them. */
  int depth;

  int fanOut = 1;

  /** Whether a parent's thread shows that it waits, as on a future but not on a socket. */
  boolean parentsShow = true;

  double maxWait = 0.5;

  /** With equal bounds, its size is fixed. */
  SimulatedPool(int min, int max) {
    size = min;
    law = min == max ? null : new ControlLaw(min, max, min, sample());
  }

  private PoolSample sample() {
    boolean isQuiet = completed == completedAtLastSample && !queue.isEmpty();
    completedAtLastSample = completed;
    boolean isInspected = isQuiet || samples++ % SAMPLES_PER_SNAPSHOT == 0;
    WorkerStates states =
        new WorkerStates(
            isInspected && parentsShow ? waitingParents : 0,
            isQuiet && load.shared ? served.size() : 0,
            (int) Math.ceil(load.slots));
    return new PoolSample((long) (now * 1e9), busy(), queue.size(), completed, lost, states);
  }

  /** Submits tasks of this length at once. Those of infinite length never end. */
  void submit(int tasks, double seconds) {
    for (int i = 0; i < tasks; i++) {
      submit(seconds, new Stretch());
    }
    dispatch();
  }

  private Task submit(double work, Stretch stretch) {
    Task task = new Task();
    task.due = now;
    task.work = work;
    task.stretch = stretch;
    queue.add(task);
    return task;
  }

  void idle(double seconds) {
    run(Load.blocking(0, 0), seconds, 0);
  }

  int queued() {
    return queue.size();
  }

  private int busy() {
    return hung + waitingParents + served.size() + atTheResource.size();
  }

  Stretch run(Load load, double seconds, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    this.load = load;
    Stretch stretch = new Stretch();
    double end = now + seconds;
    double arrival = now + random.nextExponential() * load.burst / load.rate;
    while (now < end) {
      double speed = load.shared ? Math.pow(Math.min(1, load.slots / served.size()), thrashing) : 1;
      double done = served.isEmpty() ? end + 1 : now + (served.peek().end - progress) / speed;
      double next = Math.min(Math.min(arrival, done), Math.min(nextSample, end));
      progress += (next - now) * speed;
      now = next;
      if (next == done) {
        finish(served.remove().task);
      } else if (next == arrival) {
        for (int i = 0; i < load.burst; i++) {
          double factor = load.exponential ? random.nextExponential() : random.nextDouble(0.5, 1.5);
          submit(factor * load.seconds, stretch);
        }
        arrival += random.nextExponential() * load.burst / load.rate;
      } else if (next == nextSample) {
        control();
        stretch.sizes.add(size);
      }
      dispatch();
    }
    return stretch;
  }

  private void control() {
    workSeen = busy() > 0 ? now : workSeen;
    nextSample += now - workSeen > IDLE_AFTER ? IDLE_PERIOD : PERIOD;
    if (law != null) {
      law.decide(sample())
          .ifPresent(
              decision -> {
                decisions.add(decision);
                size = decision.to();
              });
    }
  }

  private void finish(Task task) {
    completed++;
    workSeen = now;
    if (task.parent != null) {
      tellParent(task);
    } else if (!task.failed) {
      task.stretch.micros.recordValue((long) (1e6 * Math.max(0, now - task.due)));
      task.stretch.good += now <= task.due + 1 + 2 * task.work ? 1 : 0;
    }
  }

  private void expire(Task task) {
    lost++;
    task.failed = true;
    if (task.parent != null) {
      tellParent(task);
    }
  }

  private void tellParent(Task child) {
    Task parent = child.parent;
    parent.failed |= child.failed;
    if (--parent.openChildren == 0) {
      waitingParents--;
      finish(parent);
    }
  }

  private void submitChildren(Task parent) {
    waitingParents++;
    parent.openChildren = fanOut;
    for (int i = 0; i < fanOut; i++) {
      Task child = submit(parent.work, parent.stretch);
      child.parent = parent;
      child.level = parent.level + 1;
    }
  }

  private void dispatch() {
    while (busy() < size && !queue.isEmpty()) {
      Task task = queue.remove();
      if (now - task.due > maxWait) {
        expire(task);
      } else if (task.work == Double.POSITIVE_INFINITY) {
        hung++;
      } else if (task.level < depth) {
        submitChildren(task);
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
