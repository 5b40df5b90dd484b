package dev.poolbench.sizer.search;

import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Work;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.HdrHistogram.Histogram;

/** What a pool is to be sized for. */
public record SizingProblem(Traffic traffic, Targets targets, List<TaskGroup> groups) {
  /** A shorter trial would be mostly ramp-up. */
  public static final int FEWEST_TASK_TIMES = 10;

  /** As a margin for noise, a pool must cope with this multiple of the given load. */
  static final double SPARE_LOAD = 1.05;

  public static SizingProblem of(Traffic traffic, Targets targets) {
    int count = targets.all().size();
    List<Histogram> times = targets.all().stream().map(any -> new Histogram(3)).toList();
    double[] nanos = new double[count];
    double[] cpuNanos = new double[count];
    for (Iterator<Arrival<Work>> all = traffic.forSimulation(1); all.hasNext(); ) {
      Arrival<Work> arrival = all.next();
      times.get(arrival.group()).recordValue(arrival.task().nanos());
      nanos[arrival.group()] += arrival.task().workers() * arrival.task().nanos();
      cpuNanos[arrival.group()] += arrival.task().workers() * arrival.task().cpuNanos();
    }
    double tasks = Math.max(1, times.stream().mapToDouble(Histogram::getTotalCount).sum());
    List<TaskGroup> groups = new ArrayList<>();
    for (int group = 0; group < count; group++) {
      Targets.Target target = targets.all().get(group);
      double own = (double) times.get(group).getTotalCount();
      groups.add(
          new TaskGroup(
              target.kind(),
              target.p99().toNanos(),
              traffic.rate() * own / tasks,
              nanos[group] / Math.max(1, own),
              cpuNanos[group] / Math.max(1, own),
              times.get(group).getValueAtPercentile(99)));
    }
    return new SizingProblem(traffic, targets, List.copyOf(groups));
  }

  public double busyWorkers() {
    return groups.stream().mapToDouble(TaskGroup::busyWorkers).sum();
  }

  public double busyCores() {
    return groups.stream().mapToDouble(TaskGroup::busyCores).sum();
  }

  public double meanNanos() {
    return busyWorkers() * 1e9 / traffic.rate();
  }

  /** Long enough for some thousands of bursts, and for a queue to settle, within reason. */
  public Duration trialLength() {
    double meanSeconds = meanNanos() / 1e9;
    double wanted = Math.max(2000 * traffic.burst() / traffic.rate(), 200 * meanSeconds);
    return Duration.ofSeconds(
        (long)
            Math.ceil(
                Math.max(FEWEST_TASK_TIMES * meanSeconds, Math.max(4, Math.min(wanted, 20)))));
  }

  /** How a group is called in a sentence. */
  String tasksOf(TaskGroup group) {
    if (!group.kind().isEmpty()) {
      return "the " + group.kind() + " tasks";
    }
    return groups.size() == 1 ? "the tasks" : "the other tasks";
  }
}
