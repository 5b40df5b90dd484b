package dev.poolbench.sizer.search;

import static dev.poolbench.sizer.search.Sizer.millis;
import static dev.poolbench.sizer.search.SizingProblem.SPARE_LOAD;
import static dev.poolbench.sizer.search.SizingResult.Plan.LOADS;
import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import dev.poolbench.sizer.load.LoadResult;
import dev.poolbench.sizer.search.SizingResult.Plan;
import dev.poolbench.sizer.search.SizingResult.Point;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Completes a plan for the chosen workers: finds the queue capacities, and measures the headroom.
 */
final class CapacitySearch {
  private static final List<Double> OTHER_WORKERS = List.of(0.7, 0.85, 1.25, 1.5);
  private static final int MOST_DOUBLINGS = 5;
  private static final int MOST_CAPACITY = 1_000_000;
  private static final int FEWEST_TASKS_FOR_A_P99 = 1000;
  private static final double HEADROOM_STEP = 0.125;

  private record Trial(Point point, List<LoadResult> results) {}

  private final SizingProblem whole;
  private final WorkerEstimate estimate;
  private final ThroughputLimit limit;
  private final Trials trials;

  CapacitySearch(WorkerEstimate estimate, ThroughputLimit limit, Trials trials) {
    this.whole = estimate.whole();
    this.estimate = estimate;
    this.limit = limit;
    this.trials = trials;
  }

  Plan build(WorkerSearch.Found found, boolean withOtherWorkers) {
    Trial normal = withEnoughCapacity(found.sizes());
    PoolSizes sizes = normal.point().sizes();
    List<Point> byLoad = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (double load : LOADS) {
      Trial trial = load == 1 ? normal : run(load, sizes);
      byLoad.add(trial.point());
      IntStream.range(0, whole.groups().size())
          .mapToObj(group -> warningAbout(trial, group))
          .flatMap(Optional::stream)
          .distinct()
          .forEach(warning -> warnings.add("At " + load + "x " + warning + "."));
    }
    double headroom = findHeadroom(byLoad);
    byLoad.sort(comparingDouble(Point::load));
    return new Plan(
        sizes,
        sizes.indexes().mapToObj(pool -> reasonsFor(sizes, pool, found.confirmed())).toList(),
        estimate.stretch().traffic().describe(),
        byLoad,
        withOtherWorkers ? around(normal.point()) : List.of(),
        headroom,
        warnings);
  }

  /** These workers with their capacities, and no further trials. */
  PoolSizes sizesFor(PoolSizes workers) {
    return withEnoughCapacity(workers).point().sizes();
  }

  private Trial withEnoughCapacity(PoolSizes workers) {
    if (!trials.takesCapacity()) {
      return run(1, workers);
    }
    PoolSizes sizes = workers;
    for (int pool = 0; pool < workers.pools().size(); pool++) {
      sizes = sizes.withCapacity(pool, firstCapacity(workers, pool));
    }
    for (int doubling = 0; ; doubling++) {
      Trial trial = run(1, sizes);
      PoolSizes tried = sizes;
      for (int pool = 0; pool < tried.pools().size(); pool++) {
        if (tried.servedBy(pool, trial.point().measured()).stream()
            .anyMatch(figures -> figures.rejected() > Performance.RARELY_REJECTED)) {
          sizes = sizes.withCapacity(pool, 2 * tried.capacity(pool));
        }
      }
      if (sizes.equals(tried) || doubling == MOST_DOUBLINGS) {
        return trial;
      }
    }
  }

  private int firstCapacity(PoolSizes unbounded, int pool) {
    double drainable = mostUrgent(unbounded, pool).usableWaitNanos() * drainRate(unbounded, pool);
    int needed =
        Math.max(
            Simulation.roomNeeded(whole.traffic(), unbounded, pool),
            Simulation.roomNeeded(estimate.stretch().traffic(), unbounded, pool));
    // A burst passes through the queue even when idle workers are about to wake for it.
    return (int)
        Math.min(MOST_CAPACITY, Math.max(drainable, Math.max(needed, whole.traffic().burst())));
  }

  private TaskGroup mostUrgent(PoolSizes sizes, int pool) {
    return sizes.servedBy(pool, whole.groups()).stream()
        .min(comparingDouble(TaskGroup::usableWaitNanos))
        .orElseThrow();
  }

  /** How many tasks a nanosecond the pool takes from a full queue. */
  private double drainRate(PoolSizes sizes, int pool) {
    List<TaskGroup> groups = sizes.servedBy(pool, whole.groups());
    double rate = groups.stream().mapToDouble(TaskGroup::rate).sum();
    double mostLoad =
        Math.min(
            sizes.workers(pool) / groups.stream().mapToDouble(TaskGroup::busyWorkers).sum(),
            Math.min(
                limit.cores() / groups.stream().mapToDouble(TaskGroup::busyCores).sum(),
                limit.tasksPerSecond() / whole.traffic().rate()));
    return rate * mostLoad / 1e9;
  }

  private Trial run(double load, PoolSizes sizes) {
    SizingProblem stretch = estimate.stretch();
    List<LoadResult> results = trials.run(stretch, load, sizes);
    List<Performance> measured =
        IntStream.range(0, results.size())
            .mapToObj(group -> Performance.of(results.get(group), stretch.groups().get(group)))
            .toList();
    boolean holds =
        measured.stream().allMatch(Performance::meetsTarget)
            && sizes.indexes().allMatch(pool -> estimate.keepsUp(sizes, pool, load, results))
            && Simulation.of(whole, load, sizes).stream().allMatch(Performance::meetsTarget);
    return new Trial(
        new Point(load, sizes, Simulation.of(stretch, load, sizes), measured, holds), results);
  }

  /** Bisects for the most load that meets the target, and adds those trials to the list. */
  private double findHeadroom(List<Point> byLoad) {
    int holding = (int) byLoad.stream().takeWhile(Point::holds).count();
    if (holding == 0 || holding == LOADS.size()) {
      return holding == 0 ? 0 : LOADS.get(holding - 1);
    }
    double holds = LOADS.get(holding - 1);
    double fails = LOADS.get(holding);
    while (fails - holds > (holds == 1 ? HEADROOM_STEP / 2 : HEADROOM_STEP)) {
      Point point = run((holds + fails) / 2, byLoad.get(0).sizes()).point();
      byLoad.add(point);
      if (point.holds()) {
        holds = point.load();
      } else {
        fails = point.load();
      }
    }
    return holds;
  }

  private List<Point> around(Point advised) {
    Set<PoolSizes> others = new LinkedHashSet<>();
    for (double factor : OTHER_WORKERS) {
      PoolSizes other = advised.sizes();
      for (int pool = 0; pool < other.pools().size(); pool++) {
        double workers = factor * advised.sizes().workers(pool);
        other = other.withWorkers(pool, (int) (factor < 1 ? workers : Math.ceil(workers)));
      }
      others.add(other);
    }
    others.remove(advised.sizes());
    List<Point> points = new ArrayList<>(List.of(advised));
    others.forEach(other -> points.add(run(1, other).point()));
    points.sort(comparingInt(point -> point.sizes().allWorkers()));
    return points;
  }

  private SizingResult.Reasons reasonsFor(PoolSizes sizes, int pool, boolean confirmed) {
    List<TaskGroup> groups = sizes.servedBy(pool, whole.groups());
    TaskGroup urgent = mostUrgent(sizes, pool);
    return new SizingResult.Reasons(
        "On average %.1f workers are busy, and the simulation asks for %d. A pool of %d %s"
            .formatted(
                groups.stream().mapToDouble(TaskGroup::busyWorkers).sum(),
                estimate.sizes().workers(pool),
                sizes.workers(pool),
                confirmed
                    ? "kept p99 under %s%s in %d real runs at %.0f%% more load"
                        .formatted(
                            millis(estimate.goals().get(whole.groups().indexOf(urgent))),
                            groups.size() == 1 ? "" : " for " + whole.tasksOf(urgent),
                            WorkerSearch.CONFIRMATIONS,
                            100 * (SPARE_LOAD - 1))
                    : "can keep the cores busy, so more cannot help"),
        whyCapacity(sizes, pool, urgent));
  }

  private String whyCapacity(PoolSizes sizes, int pool, TaskGroup urgent) {
    if (!trials.takesCapacity()) {
      return "This pool brings its own queue, so no capacity or policy was tried. Under"
          + " overload its delay grows";
    }
    if (sizes.nesting() > 0) {
      return "A request's tasks wait for each other, so a longer queue could fill every"
          + " worker with waiting tasks and deadlock the pool";
    }
    return ("This is enough for the normal load. In a full queue a task waits for about %s,"
            + " on top of its own p99 of %s")
        .formatted(
            millis(Math.round(sizes.capacity(pool) / drainRate(sizes, pool))),
            millis(urgent.ownP99Nanos()));
  }

  private Optional<String> warningAbout(Trial trial, int index) {
    TaskGroup group = whole.groups().get(index);
    LoadResult result = trial.results().get(index);
    Performance measured = trial.point().measured().get(index);
    double load = trial.point().load();
    if (load == 1 && !measured.meetsTarget()) {
      long own = result.service().getValueAtPercentile(99);
      return Optional.of(
          own > group.targetNanos()
              ? "the target was missed, since in this stretch %s took %s at p99 by themselves"
                  .formatted(whole.tasksOf(group), millis(own))
              : "this last run missed the target; repeat with a longer --trial");
    }
    if (result.due() == 0) {
      return Optional.of(
          "none of " + whole.tasksOf(group) + " arrived, so they were only simulated");
    }
    if (result.generatorLagged(group.usableWaitNanos())) {
      return Optional.of("the generator could not keep up, and its lag counts as latency");
    }
    if (load == 2
        && trials.takesCapacity()
        && result.refused() == 0
        && trial.point().estimated().get(index).rejected() > 0.1) {
      return Optional.of("nothing was rejected, so this pool may not honour the queue capacity");
    }
    return result.due() < FEWEST_TASKS_FOR_A_P99
        ? Optional.of(
            "p99 rests on only %d of %s; lengthen --trial"
                .formatted(result.due(), whole.tasksOf(group)))
        : Optional.empty();
  }
}
