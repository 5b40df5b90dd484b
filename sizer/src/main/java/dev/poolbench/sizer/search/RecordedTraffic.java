package dev.poolbench.sizer.search;

import dev.poolbench.measure.report.Figures;
import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Tasks;
import dev.poolbench.sizer.load.Work;
import dev.poolbench.sizer.trace.Trace;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * A trace, or a stretch of one. More load puts more tasks between the same two moments, so a burst
 * stays where it was and grows.
 */
public final class RecordedTraffic implements Traffic {
  /** The hardest stretch is looked for in steps of this part of its length. */
  private static final int STEPS = 4;

  private interface RowTasks {
    Arrival<Work> at(long nanos, int row, RandomGenerator random);
  }

  private final Trace trace;
  private final double scale;
  private final RowTasks tasks;
  private final long from;
  private final long length;
  private final int firstRow;
  private final int endRow;

  private RecordedTraffic(Trace trace, double scale, RowTasks tasks, long from, long length) {
    this.trace = trace;
    this.scale = scale;
    this.tasks = tasks;
    this.from = from;
    this.length = length;
    firstRow = Bisection.least(-1, trace.size(), row -> trace.arrival(row) >= from);
    endRow = Bisection.least(-1, trace.size(), row -> trace.arrival(row) >= from + length);
  }

  /**
   * With the recorded times.
   *
   * @param cpuNanos how much of a task computes, where the trace does not say
   */
  public static RecordedTraffic of(Trace trace, double scale, Targets targets, long cpuNanos) {
    int[] groups = trace.kindNames().stream().mapToInt(targets::groupOf).toArray();
    RowTasks recorded =
        (nanos, row, random) -> {
          long cpu = trace.hasCpu(row) ? trace.cpu(row) : Math.min(cpuNanos, trace.duration(row));
          return new Arrival<>(
              nanos, groups[trace.kind(row)], new Work(cpu, trace.duration(row) - cpu));
        };
    return new RecordedTraffic(trace, scale, recorded, 0, trace.span() + 1);
  }

  /** With only the recorded arrivals. */
  public static RecordedTraffic of(Trace trace, double scale, Tasks tasks) {
    return new RecordedTraffic(
        trace, scale, (nanos, row, random) -> tasks.at(nanos, random), 0, trace.span() + 1);
  }

  @Override
  public double rate() {
    return scale * (endRow - firstRow) * 1e9 / length;
  }

  @Override
  public int burst() {
    return 1;
  }

  @Override
  public Iterator<Arrival<Work>> forSimulation(double load) {
    return forTrial(load, 0);
  }

  @Override
  public Iterator<Arrival<Work>> forTrial(double load, long seed) {
    RandomGenerator random = new SplittableRandom(seed);
    double rowsPerTask = 1 / (scale * load);
    return new Iterator<>() {
      private long made;

      @Override
      public boolean hasNext() {
        return firstRow + made * rowsPerTask < endRow;
      }

      @Override
      public Arrival<Work> next() {
        double place = firstRow + made++ * rowsPerTask;
        int row = (int) place;
        long gap = trace.arrival(Math.min(row + 1, endRow - 1)) - trace.arrival(row);
        // Less load skips rows, and at random, since kinds may take turns.
        int like = rowsPerTask > 1 ? (int) (place + random.nextDouble() * rowsPerTask) : row;
        return tasks.at(
            trace.arrival(row) - from + Math.round(gap * (place - row)),
            Math.min(like, endRow - 1),
            random);
      }
    };
  }

  @Override
  public Traffic hardestStretch(Duration wanted, PoolSizes sizes, List<TaskGroup> groups) {
    if (length <= wanted.toNanos()) {
      return this;
    }
    long skipped = Math.min(trace.unsettledNanos() - from, length - wanted.toNanos());
    if (skipped > 0) {
      return new RecordedTraffic(trace, scale, tasks, from + skipped, length - skipped)
          .hardestStretch(wanted, sizes, groups);
    }
    long step = wanted.toNanos() / STEPS;
    double[] recent = new double[STEPS];
    long currentStep = 0;
    long hardestStep = 0;
    double hardest = -1;
    Simulation pools = new Simulation(sizes);
    for (Iterator<Arrival<Work>> all = forSimulation(1); all.hasNext(); ) {
      Arrival<Work> arrival = all.next();
      long now = arrival.nanos() / step;
      for (long passed = Math.max(currentStep, now - STEPS) + 1; passed <= now; passed++) {
        recent[(int) (passed % STEPS)] = 0;
      }
      currentStep = now;
      // Where no task waits, the stretch with the most work wins.
      recent[(int) (now % STEPS)] +=
          (pools.waitOf(arrival) + 1e-6 * arrival.task().nanos())
              / groups.get(arrival.group()).usableWaitNanos();
      double sum = 0;
      for (double part : recent) {
        sum += part;
      }
      if (sum > hardest) {
        hardest = sum;
        hardestStep = now;
      }
    }
    long start = Math.min((hardestStep + 1 - STEPS) * step, length - wanted.toNanos());
    return new RecordedTraffic(trace, scale, tasks, from + Math.max(0, start), wanted.toNanos());
  }

  @Override
  public String describe() {
    String part =
        length > trace.span()
            ? "the whole trace"
            : "the trace's hardest %s s (from second %s)"
                .formatted(Figures.of(length / 1e9), Figures.of(from / 1e9));
    return "%s, with %s tasks a second".formatted(part, Figures.of(rate()));
  }
}
