package dev.poolbench.sizer.search;

import static java.util.stream.Collectors.joining;

import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.contenders.Queues;
import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Arrivals;
import dev.poolbench.sizer.load.LoadResult;
import dev.poolbench.sizer.load.OpenLoop;
import dev.poolbench.sizer.load.Tasks;
import dev.poolbench.sizer.load.Ticker;
import dev.poolbench.sizer.load.Work;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolConfig;
import dev.poolbench.testkit.PoolFactory;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Open-loop runs in this JVM, each on fresh pools and with a fresh schedule. */
public final class RealTrials implements Trials {
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private final PoolFactory pool;
  private final Duration length;
  private final Workload work;
  private final RandomGenerator seeds;

  private boolean warm;

  public RealTrials(PoolFactory pool, Duration length, Workload work, long seed) {
    this.pool = pool;
    this.length = length;
    this.work = work;
    this.seeds = new SplittableRandom(seed);
  }

  @Override
  public boolean takesCapacity() {
    return pool.features().contains(Feature.QUEUE);
  }

  @Override
  public int nesting() {
    return work.nesting();
  }

  @Override
  public Duration length() {
    return length;
  }

  @Override
  public List<LoadResult> run(SizingProblem workload, double load, PoolSizes sizes) {
    if (!warm) {
      System.err.println("Warming up");
      Tasks brief = Tasks.ofOneKind(random -> new Work(1000, 1000));
      play(
          new Arrivals(20_000, 1).schedule(brief, Long.MAX_VALUE, 0),
          1,
          PoolSizes.unbounded(1, 2).withCapacity(0, 4),
          Duration.ofSeconds(1));
      warm = true;
    }
    System.err.println(
        "Running %.0f tasks a second on %s workers for %.0f s"
            .formatted(
                workload.traffic().rate() * load,
                sizes.indexes().mapToObj(it -> "" + sizes.workers(it)).collect(joining(" + ")),
                length.toMillis() / 1e3));
    // A task that has outlasted the trial and its target has shown all that it can.
    Duration horizon = length.plus(workload.targets().loosest().p99().multipliedBy(2));
    Iterator<Arrival<?>> schedule =
        work.schedule(workload.traffic(), load, seeds.nextLong(), horizon);
    return play(schedule, workload.groups().size(), sizes, length);
  }

  private List<LoadResult> play(
      Iterator<? extends Arrival<?>> schedule, int groups, PoolSizes sizes, Duration time) {
    List<ExecutorService> pools = sizes.pools().stream().map(this::start).toList();
    try {
      List<ExecutorService> byGroup =
          IntStream.range(0, groups).mapToObj(group -> pools.get(sizes.poolOf(group))).toList();
      return new OpenLoop(byGroup, schedule, Ticker.SYSTEM).sendFor(time).finishGroups(PATIENCE);
    } finally {
      // No interrupt, since a request that has failed may still have tasks under way.
      pools.forEach(ExecutorService::shutdown);
    }
  }

  private ExecutorService start(PoolSizes.Size size) {
    // Each pool gets the queue that the advice would give it.
    BuiltInQueue queue =
        pool.features().contains(Feature.STRICT) ? BuiltInQueue.TASK : BuiltInQueue.LINKED;
    ExecutorService executor =
        pool.create(
            new PoolConfig(
                size.workers(),
                size.workers(),
                Queues.forPool(pool, queue).create(size.capacity())));
    if (executor instanceof ThreadPoolExecutor managed) {
      managed.prestartAllCoreThreads();
    }
    return executor;
  }
}
