package dev.poolbench.sizer.choose;

import dev.poolbench.sizer.load.OpenLoop;
import dev.poolbench.sizer.load.ProcessCpu;
import dev.poolbench.sizer.load.Ticker;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.sizer.search.Sizer;
import dev.poolbench.sizer.search.SizingProblem;
import dev.poolbench.sizer.search.TaskGroup;
import dev.poolbench.sizer.search.Traffic;
import dev.poolbench.sizer.search.Workload;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Plays the same arrivals to every contender, in shuffled order, round after round. */
final class ContenderRounds {
  /** Trials under overload drain for half as long again, so the mean is this much longer. */
  static final double WITH_DRAINING = 1.2;

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private static final Duration WARM_UP = Duration.ofSeconds(1);
  private static final double LEAST_OVERLOAD = 2;
  private static final double MOST_OVERLOAD = 8;

  /** Overload is so many times what the largest pool can serve. */
  private static final double BEYOND_CAPACITY = 1.5;

  /** A trial's tasks get half its length again to end, and so many times the sized pool's p99. */
  private static final int P99S_OF_GRACE = 2;

  private record Turn(ContenderPool contender, double load) {}

  private final Workload work;
  private final Duration length;
  private final Traffic stretch;
  private final double overload;
  private final Duration grace;
  private final Random random;

  /** The user's own instance keeps its threads from one trial to the next, and has run one task. */
  private long threadsOfInstance = 1;

  /** Virtual threads start their carriers only once, in the warm-up. */
  private final Map<ContenderPool, Long> mostThreads = new HashMap<>();

  ContenderRounds(Workload work, PoolSizes.Size size, int mostWorkers, Duration length, long seed) {
    this.work = work;
    this.length = length;
    SizingProblem problem = work.problem();
    stretch =
        problem.traffic().hardestStretch(length, new PoolSizes(List.of(size)), problem.groups());
    double mostLoad =
        Math.min(mostWorkers / problem.busyWorkers(), work.limit().cores() / problem.busyCores());
    overload =
        Math.max(LEAST_OVERLOAD, Math.min(Math.ceil(BEYOND_CAPACITY * mostLoad), MOST_OVERLOAD));
    long p99 =
        Sizer.estimatedP99Nanos(
            SizingProblem.of(stretch, problem.targets()), new PoolSizes(List.of(size)));
    grace = length.dividedBy(2).plusNanos(P99S_OF_GRACE * p99);
    random = new Random(seed);
  }

  /** What the trials play, in words that can follow "The trials ran". */
  String describe() {
    return stretch.describe();
  }

  /**
   * Returns the contenders ranked. Rounds beyond the third are played only while they fit.
   *
   * @param deadline by {@link System#nanoTime}; null for all the rounds
   */
  List<Standing> play(List<ContenderPool> contenders, int rounds, @Nullable Long deadline) {
    System.err.println("Warming up " + contenders.size() + " contenders");
    contenders.forEach(it -> run(new Turn(it, overload), WARM_UP, random.nextLong()));
    List<Turn> turns = new ArrayList<>();
    contenders.forEach(it -> turns.addAll(List.of(new Turn(it, 1), new Turn(it, overload))));
    Map<Turn, List<ContenderTrial>> trials = new HashMap<>();
    long roundNanos = Math.round(WITH_DRAINING * turns.size() * length.toNanos());
    for (int round = 1; round <= rounds; round++) {
      long start = System.nanoTime();
      if (deadline != null && round > 3 && deadline - start < roundNanos) {
        break;
      }
      System.err.printf(
          "Round %d of %d, about %d s left%n",
          round,
          rounds,
          Duration.ofNanos(roundNanos).multipliedBy(rounds - round + 1L).toSeconds());
      long seed = random.nextLong();
      Collections.shuffle(turns, random);
      for (Turn turn : turns) {
        trials.computeIfAbsent(turn, any -> new ArrayList<>()).add(run(turn, length, seed));
      }
      roundNanos = System.nanoTime() - start;
    }
    return Standing.ranked(
        contenders.stream()
            .map(it -> new Standing(it, figures(trials, it, 1), figures(trials, it, overload)))
            .toList());
  }

  private static LoadFigures figures(
      Map<Turn, List<ContenderTrial>> trials, ContenderPool contender, double load) {
    return new LoadFigures(load, trials.getOrDefault(new Turn(contender, load), List.of()));
  }

  private ContenderTrial run(Turn turn, Duration time, long seed) {
    long threadsBefore = THREADS.getTotalStartedThreadCount();
    Executor instance = turn.contender().instance();
    Executor pool = instance != null ? instance : turn.contender().settings().start();
    List<TaskGroup> groups = work.problem().groups();
    OpenLoop loop =
        new OpenLoop(
            Collections.nCopies(groups.size(), pool),
            work.schedule(stretch, turn.load(), seed, time.plus(grace)),
            Ticker.SYSTEM);
    Duration cpuBefore = ProcessCpu.soFar();
    loop.sendFor(time);
    double cores = (double) ProcessCpu.soFar().minus(cpuBefore).toNanos() / loop.elapsedNanos();
    long threads = THREADS.getTotalStartedThreadCount() - threadsBefore;
    OpenLoop.Ending ending = loop.finishWithin(grace);
    if (instance == null) {
      ((ExecutorService) pool).shutdown();
      threads = mostThreads.merge(turn.contender(), threads, Math::max);
    } else {
      threadsOfInstance += threads;
      threads =
          pool instanceof ThreadPoolExecutor known ? known.getLargestPoolSize() : threadsOfInstance;
    }
    return ContenderTrial.of(ending, groups, cores, threads);
  }
}
