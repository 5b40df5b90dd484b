package dev.poolbench.sizing;

import dev.poolbench.load.LoadResult;
import dev.poolbench.measure.report.Figures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Chooses the fewest workers that meet a latency target, and the queue that protects it. */
public final class Sizer {
  public static final int MOST_WORKERS = 10_000;

  // The margin for noise has two parts: a pool must cope with a little more load than was asked
  // for, and leave some of the time that tasks may wait unused.
  private static final double SPARE_LOAD = 1.05;
  private static final double USABLE_SLACK = 0.8;

  private static final double MOST_REJECTED = 0.01;
  private static final int CONFIRMATIONS = 2;
  private static final int MOST_DOUBLINGS = 5;
  private static final int FEWEST_TASKS_FOR_A_P99 = 1000;
  private static final int MOST_CAPACITY = 1_000_000;

  private final Workload workload;
  private final Workload withSpare;
  private final long targetNanos;
  private final long usableWaitNanos;
  private final int cores;
  private final Trials trials;

  public Sizer(Workload workload, Duration p99, int cores, Trials trials) {
    this.workload = workload;
    this.withSpare = workload.times(SPARE_LOAD);
    this.targetNanos = p99.toNanos();
    this.usableWaitNanos = Math.round(USABLE_SLACK * (targetNanos - workload.p99Nanos()));
    this.cores = cores;
    this.trials = trials;
  }

  public Advice advise() {
    if (usableWaitNanos <= 0) {
      return new Advice.Infeasible(
          "the tasks' own p99 is %s, so no pool can meet %s"
              .formatted(millis(workload.p99Nanos()), millis(targetNanos)));
    }
    if (withSpare.busyCores() >= cores) {
      return new Advice.Infeasible(
          "the tasks need %.2f cores, and some to spare, but this machine has %d"
              .formatted(workload.busyCores(), cores));
    }
    IntPredicate fitsInTheory =
        workers ->
            Simulation.of(withSpare, workers, Simulation.UNBOUNDED).p99Nanos() <= goalNanos();
    if (!fitsInTheory.test(MOST_WORKERS)) {
      return new Advice.Infeasible("even " + MOST_WORKERS + " workers would not be enough");
    }
    int estimate = least((int) withSpare.busyWorkers(), MOST_WORKERS, fitsInTheory);

    // Only upwards from the estimate: a short run can flatter a pool that is too small.
    int tooFew = estimate - 1;
    for (int attempt = 0; ; attempt++) {
      int workers =
          Math.min(MOST_WORKERS, estimate + ((1 << attempt) - 1) * Math.max(1, estimate / 10));
      LoadResult worst = worstRunOf(workers);
      if (meetsGoal(worst)) {
        return describe(least(tooFew, workers, fewer -> meetsGoal(worstRunOf(fewer))), estimate);
      }
      if (attempt == MOST_DOUBLINGS || workers == MOST_WORKERS || fellBehind(worst)) {
        return giveUp(workers, worst);
      }
      tooFew = workers;
    }
  }

  private long goalNanos() {
    return workload.p99Nanos() + usableWaitNanos;
  }

  /** The least value that passes, above one that fails and at most one that is known to pass. */
  private static int least(int failing, int passing, IntPredicate passes) {
    while (passing - failing > 1) {
      int middle = (failing + passing) / 2;
      if (passes.test(middle)) {
        passing = middle;
      } else {
        failing = middle;
      }
    }
    return passing;
  }

  private LoadResult worstRunOf(int workers) {
    LoadResult outcome = trials.run(withSpare, workers, Simulation.UNBOUNDED);
    for (int run = 1; run < CONFIRMATIONS && meetsGoal(outcome); run++) {
      outcome = trials.run(withSpare, workers, Simulation.UNBOUNDED);
    }
    return outcome;
  }

  private boolean meetsGoal(LoadResult outcome) {
    return outcome.refused() == 0
        && !fellBehind(outcome)
        && outcome.total().getValueAtPercentile(99) <= goalNanos();
  }

  /** Late for much of the run, and not just stalled as it ended. */
  private static boolean fellBehind(LoadResult outcome) {
    return outcome.due() - outcome.sentInTime() > 0.05 * outcome.due()
        && outcome.lag().getValueAtPercentile(90) > 0.02 * outcome.seconds() * 1e9;
  }

  private boolean lagged(LoadResult outcome) {
    return fellBehind(outcome) || outcome.lag().getValueAtPercentile(99) > usableWaitNanos / 2;
  }

  private Advice giveUp(int workers, LoadResult outcome) {
    long lag = outcome.lag().getValueAtPercentile(99);
    if (lagged(outcome)) {
      return new Advice.Infeasible(
          "the generator could not keep up on this machine: it sent %.0f tasks a second, and ran %s late at p99"
              .formatted(outcome.sentInTime() / outcome.seconds(), millis(lag)));
    }
    return new Advice.Infeasible(
        "p99 was still %s with %d workers, where the tasks themselves took %s and used %.2f of %d cores"
            .formatted(
                millis(outcome.total().getValueAtPercentile(99)),
                workers,
                millis(outcome.service().getValueAtPercentile(99)),
                workload.busyCores(),
                cores));
  }

  private Advice describe(int workers, int estimate) {
    double drainedPerNano =
        Math.min(workers / workload.meanNanos(), cores / workload.meanCpuNanos());
    // A burst passes through the queue even when idle workers are about to wake for it.
    int capacity =
        (int)
            Math.max(
                workload.arrivals().burst(),
                Math.min(MOST_CAPACITY, usableWaitNanos * drainedPerNano));
    LoadResult normal = trials.run(workload, workers, capacity);
    for (int doubling = 0;
        doubling < MOST_DOUBLINGS && normal.refused() > MOST_REJECTED * normal.due();
        doubling++) {
      capacity *= 2;
      normal = trials.run(workload, workers, capacity);
    }
    List<Advice.AtLoad> loads = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (double load : List.of(1.0, 1.5, 2.0)) {
      LoadResult outcome = load == 1 ? normal : trials.run(workload.times(load), workers, capacity);
      Performance measured =
          new Performance(
              outcome.total().getValueAtPercentile(50),
              outcome.total().getValueAtPercentile(99),
              // Nothing can complete in the first task time.
              outcome.completedInTime() / (outcome.seconds() - workload.meanNanos() / 1e9),
              (double) outcome.refused() / Math.max(1, outcome.due()));
      loads.add(
          new Advice.AtLoad(
              load, Simulation.of(workload.times(load), workers, capacity), measured));
      warningAbout(outcome, measured, load)
          .ifPresent(warning -> warnings.add("At " + load + "x " + warning + "."));
    }
    return new Advice.Pool(
        workers,
        capacity,
        "%.1f are busy on average; the estimate asks for %d, and %d kept p99 under %s in %d runs at 5%% more load"
            .formatted(
                workload.busyWorkers(), estimate, workers, millis(goalNanos()), CONFIRMATIONS),
        "enough for normal load; when full it drains in about %s, on top of the %s that a task needs itself"
            .formatted(millis(Math.round(capacity / drainedPerNano)), millis(workload.p99Nanos())),
        loads,
        warnings);
  }

  private Optional<String> warningAbout(LoadResult outcome, Performance measured, double load) {
    if (lagged(outcome)) {
      return Optional.of("the generator could not keep up, and its lag counts as latency");
    }
    if (load == 1 && (measured.p99Nanos() > targetNanos || measured.rejected() > MOST_REJECTED)) {
      return Optional.of(
          "this last run missed the target or rejected over 1%; repeat with a longer --trial");
    }
    if (load == 2 && outcome.refused() == 0 && measured.p99Nanos() > targetNanos) {
      return Optional.of("nothing was rejected, so this pool may not honour the queue capacity");
    }
    return outcome.due() < FEWEST_TASKS_FOR_A_P99
        ? Optional.of("p99 rests on only " + outcome.due() + " tasks; lengthen --trial")
        : Optional.empty();
  }

  private static String millis(long nanos) {
    return Figures.of(nanos / 1e6) + " ms";
  }
}
