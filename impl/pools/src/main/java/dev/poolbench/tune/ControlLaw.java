package dev.poolbench.tune;

import dev.poolbench.tune.Decision.Reason;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns samples into sizes. It has no clock, thread or pool of its own. */
final class ControlLaw {
  // Little's law gives the workers that the load needs, unless workers slow each other down.
  // Slower tasks alone cannot show that: a slow database calls for more workers, and a full one
  // for fewer. So when tasks slow down as the pool grows, a search tries fewer workers. If tasks
  // then get faster, the best rate times the best task time is the number of workers that help.
  //
  // Both figures come from that one search. No long-term average exists that overload could raise.

  private static final int MOST_GROWTH = 4;
  private static final double PROBE_STEP = 0.45;

  /** A smaller probe would halve the work of a pool that is limited by two cores. */
  private static final int SMALLEST_PROBE = 2;

  /** The least ratio that counts as a difference, before noise; also the room above a limit. */
  private static final double MARGIN = 1.2;

  private static final double STANDARD_ERRORS = 1.5;
  private static final double DOUBTFUL_DRIFT = 1.3;
  private static final double SECONDS_TO_JUDGE = 1;
  private static final double SECONDS_TO_DOUBT_A_LIMIT = 30;

  /** At most this many workers help, and they end this many tasks a second. */
  private record Limit(int workers, double rate, SampleWindow found) {}

  private final int min;
  private final int max;
  private final WindowBuilder windows;
  private final StallDetector stalls;
  private final NestedTaskSizer nested = new NestedTaskSizer();
  private final DemandEstimator demand = new DemandEstimator();
  private int size;
  private PoolSample previous;
  private @Nullable Limit limit;

  private @Nullable LimitSearch search;

  ControlLaw(int min, int max, int size, PoolSample first) {
    this.min = min;
    this.max = max;
    this.size = size;
    this.previous = first;
    this.windows = new WindowBuilder(first);
    this.stalls = new StallDetector(first);
  }

  /** The caller must apply each decision. */
  Optional<Resize> decide(PoolSample now) {
    stalls.add(now, size);
    // A growing queue is no news during a probe, and no reason to hurry while the CPU is full.
    SampleWindow window = windows.add(now, size, search == null && !stalls.isCpuBound());
    if (window != null) {
      stalls.noteWindow(window);
    }
    if (stalls.mayBeDeadlocked(now)) {
      nested.begin(now);
    }
    Resize resize = null;
    if (nested.applies(now)) {
      resize = followNested(now);
    } else if (stalls.isStalled(now)) {
      if (search == null && !stalls.isCpuBound()) {
        nested.noteStall(now);
      }
      resize = search == null ? growAfterStall(now) : endSearchAfterStall(search);
      // Even at the maximum, since a window with a stall in it would mislead.
      windows.noteResize(now, /* larger= */ false);
      stalls.restart(now);
    } else if (window != null) {
      resize = search == null ? followLoad(window) : continueSearch(search.after(window), window);
    }
    previous = now;
    return adopt(resize);
  }

  /** For a task that is about to be rejected, between samples. A known limit sheds the load. */
  Optional<Resize> growWhenFull() {
    return adopt(
        moveTo(Math.min(2L * size, mostWhenFull()), Reason.TASKS_WAIT, "the pool was full"));
  }

  int mostWhenFull() {
    return search != null ? size : Math.max(size, limit == null ? max : limit.workers());
  }

  private Optional<Resize> adopt(@Nullable Resize resize) {
    if (resize != null) {
      windows.noteResize(previous, resize.to() > size);
      nested.noteResize(resize);
      stalls.restart(previous);
      size = resize.to();
    }
    return Optional.ofNullable(resize);
  }

  private @Nullable Resize followNested(PoolSample now) {
    discardEstimates();
    long wanted = nested.size(now, size, now.lost() - previous.lost());
    if (within(wanted) == size) {
      return null;
    }
    return wanted < size
        ? moveTo(wanted, Reason.LOAD_FELL, "under half of the workers were busy for 10 s")
        : moveTo(
            wanted,
            stalls.mayBeDeadlocked(now) ? Reason.STALLED : Reason.TASKS_WAIT,
            "tasks are queued or turned away, and workers may be waiting for them");
  }

  /** Goes beyond the backlog, since each of its tasks may need another to run before it ends. */
  private @Nullable Resize growAfterStall(PoolSample now) {
    discardEstimates();
    long backlog = stalls.backlog(now);
    long wanted = now.busy() + 2 * backlog;
    return moveTo(
        now.mostWorkersCompute() ? Math.min(wanted, 2L * size) : wanted,
        Reason.STALLED,
        "the backlog is " + backlog + ", and no task ends");
  }

  /** Tasks that never end hold every worker of the trial size, so the size before is the limit. */
  private Resize endSearchAfterStall(LimitSearch ended) {
    return adoptLimit(ended, ended.lastSize(), "no task ended with " + size + " workers");
  }

  private @Nullable Resize followLoad(SampleWindow now) {
    demand.add(now);
    if (limit != null && drift(limit, now) > 2) {
      limit = null;
    }
    int wanted = demand.size();
    if (wanted < size) {
      return moveTo(wanted, Reason.LOAD_FELL, now.toString());
    }
    int ceiling = limit == null ? max : limit.workers();
    SampleWindow lately = demand.last(SECONDS_TO_JUDGE);
    boolean doubtful =
        limit == null
            ? growthSlowedTasks(lately) || (wanted > size && size == max)
            : wanted > size && size >= ceiling && isInDoubt(limit, lately);
    if (doubtful && size > smallestProbe()) {
      boolean routine = limit != null && drift(limit, lately) <= DOUBTFUL_DRIFT;
      search =
          LimitSearch.from(
              routine ? demand.last(5 * SECONDS_TO_JUDGE) : lately, routine && size < max);
      return tryFewer(size, lately);
    }
    if (doubtful) {
      limit = null;
    }
    return wanted > size && size < ceiling
        ? moveTo(
            Math.min(Math.min(wanted, ceiling), (long) MOST_GROWTH * size),
            Reason.TASKS_WAIT,
            now.toString())
        : null;
  }

  /** By what factor tasks are slower or more frequent than the limit allows, noise aside. */
  private static double drift(Limit limit, SampleWindow now) {
    double slower = now.taskSeconds() * limit.rate() / limit.workers();
    return Math.max(slower, MARGIN * now.rate() / limit.rate()) / noise(limit.found(), now);
  }

  private static boolean isInDoubt(Limit limit, SampleWindow now) {
    return drift(limit, now) > DOUBTFUL_DRIFT
        || now.secondsSince(limit.found()) > SECONDS_TO_DOUBT_A_LIMIT;
  }

  /** Whether adding workers lengthened the tasks more than it raised their rate. */
  private boolean growthSlowedTasks(SampleWindow now) {
    for (SampleWindow before : demand.windows()) {
      double busier = now.busy() / before.busy();
      double slower = now.taskSeconds() / before.taskSeconds();
      double noise = noise(before, now);
      // Tasks that slow by more than the square of the growth have changed, and are not crowded.
      if (before.size() < now.size()
          && before.waitsOver(0.5)
          && slower > Math.max(MARGIN * noise, Math.sqrt(busier))
          && slower < MARGIN * noise * busier * busier) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Resize tryFewer(double below, SampleWindow evidence) {
    long fewer = Math.max(smallestProbe(), Math.round(PROBE_STEP * below));
    return moveTo(fewer, Reason.PROBING, evidence.toString());
  }

  private @Nullable Resize continueSearch(LimitSearch progress, SampleWindow trial) {
    SampleWindow crowded = progress.crowded();
    double noise = noise(crowded, trial);
    double useful = progress.bestRate() * trial.taskSeconds();
    // A routine check confirms a known limit without the margin for noise.
    boolean faster =
        crowded.taskSeconds() > MARGIN * (progress.routine() ? 1 : noise) * trial.taskSeconds();
    // If the trial size did as much work as any, its workers may still be slowing each other.
    if (faster && useful < MARGIN * noise * trial.busy() && size > smallestProbe()) {
      search = progress;
      return tryFewer(Math.min(size, useful), trial);
    }
    String evidence = crowded + "; then " + trial;
    if (faster) {
      // Too low a guess would leave no room above the limit, in which we could see it lift.
      return adoptLimit(progress, useful * Math.sqrt(noise), evidence);
    }
    discardEstimates();
    // At the maximum, a nominal limit keeps the next search from starting at once.
    limit = crowded.size() == max ? new Limit(max, crowded.rate(), crowded) : null;
    return moveTo(crowded.size(), Reason.NO_LIMIT, evidence);
  }

  private Resize adoptLimit(LimitSearch ended, double useful, String evidence) {
    discardEstimates();
    int workers = within(Math.max(SMALLEST_PROBE, Math.round(MARGIN * useful + 0.5)));
    limit = new Limit(workers, ended.bestRate(), ended.crowded());
    return new Resize(
        size,
        workers,
        Reason.LIMIT_FOUND,
        String.format(Locale.ROOT, "up to %.1f workers help: %s", useful, evidence));
  }

  private static double noise(SampleWindow one, SampleWindow other) {
    return Math.exp(STANDARD_ERRORS * Math.hypot(one.error(), other.error()));
  }

  private void discardEstimates() {
    demand.discardEstimates();
    limit = null;
    search = null;
  }

  private int smallestProbe() {
    return Math.max(min, SMALLEST_PROBE);
  }

  private int within(long workers) {
    return (int) Math.max(min, Math.min(max, workers));
  }

  private @Nullable Resize moveTo(long workers, Reason reason, String evidence) {
    return within(workers) == size ? null : new Resize(size, within(workers), reason, evidence);
  }
}
