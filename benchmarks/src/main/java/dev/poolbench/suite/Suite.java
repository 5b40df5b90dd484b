package dev.poolbench.suite;

import static java.util.stream.Collectors.joining;

import dev.poolbench.contenders.BuiltInPolicy;
import dev.poolbench.contenders.BuiltInPool;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A selection of benchmarks that fits a time budget on two cores. */
public enum Suite {
  /** The burst score, two kinds of nested task and a service's requests, within 2 minutes. */
  QUICK,
  /** What services do, on every contender and across queues and policies, within 10 minutes. */
  DEFAULT,
  /** Every contender, within 90 minutes. */
  FULL,
  /** The rows behind the speed targets, with enough rounds to judge them. */
  TARGETS;

  /** Within a {@link #timeLimit}. */
  public static final int MOST_ROUNDS = 20;

  static final int CPUS = Math.max(2, Runtime.getRuntime().availableProcessors());
  private static final String FEW = " workers=" + CPUS;
  private static final String MANY = " workers=" + 8 * CPUS;
  private static final String BOTH = " workers=" + CPUS + "," + 8 * CPUS;
  private static final String BURST = BOTH + " threads=1," + 2 * CPUS;
  private static final String CROWD = FEW + " threads=" + 2 * CPUS;
  private static final String BOUNDED = " capacity=" + 2 * CPUS * 4096;

  private static final String NESTED = "Scheduling|Nested";

  /** The requests' waits hold five of the eight workers that each CPU has. */
  private static final String SERVICE = MANY + " rate=" + 500 * CPUS;

  private static final String SPARSE = " waiting=10000 gaps=99";

  /** Twice what eight workers can serve. */
  private static final String OVERLOAD = " workers=8 block=2000 rate=8000 capacity=64";

  private static final String OURS =
      BuiltInPool.ours().stream()
          .map(BuiltInPool::label)
          .collect(joining(",", "pool=", " queue=task"));
  private static final String DROP_INS =
      BuiltInPool.dropIns().stream().map(BuiltInPool::label).collect(joining(",", "pool=", ""));
  private static final String BEST = "pool=cas queue=task";
  private static final String LANES = "pool=cas queue=lanes";
  private static final String JDK = "pool=jdk queue=linked";
  private static final String FORKJOIN = "pool=forkjoin queue=own";
  private static final String KOTLIN = "pool=kotlin queue=own";
  private static final String OTHER_PEERS = "pool=jboss,jetty,tomcat,virtual queue=own";
  private static final String[] LEADERS = {BEST, LANES, JDK, FORKJOIN, KOTLIN};
  private static final String[] EVERYONE = {OURS, LANES, JDK, FORKJOIN, KOTLIN, OTHER_PEERS};

  public int rounds() {
    return switch (this) {
      case QUICK, DEFAULT -> 3;
      case FULL -> 5;
      case TARGETS -> 8;
    };
  }

  /** Within a {@link #timeLimit}, these are for every row, and any more for the shortlist. */
  public int roundsForAll() {
    return this == DEFAULT ? 2 : rounds();
  }

  /** The short suites go on while their time lasts. */
  public Optional<Duration> timeLimit() {
    return switch (this) {
      case QUICK -> Optional.of(Duration.ofSeconds(110));
      case DEFAULT -> Optional.of(Duration.ofSeconds(585));
      case FULL, TARGETS -> Optional.empty();
    };
  }

  List<ParameterGrid> grids() {
    List<List<ParameterGrid>> parts =
        switch (this) {
          case QUICK ->
              List.of(
                  each("Throughput", BURST, BEST, JDK, FORKJOIN),
                  each("Nested", FEW, BEST, JDK, FORKJOIN),
                  each("Requests", SERVICE, BEST, JDK, FORKJOIN));
          case DEFAULT -> defaultGrids();
          case FULL -> fullGrids();
          case TARGETS -> targetGrids();
        };
    return parts.stream().flatMap(List::stream).toList();
  }

  private static List<List<ParameterGrid>> defaultGrids() {
    return List.of(
        each("Throughput", BURST, BEST, JDK),
        each("Throughput", CROWD, LEADERS),
        each("Throughput", CROWD, OTHER_PEERS),
        each(NESTED, FEW, LEADERS),
        each("Distinct.futures", CROWD, LEADERS),
        each("RoundTrip", FEW, LEADERS),
        each("Requests", SERVICE, LEADERS),
        each("Throughput", CROWD + BOUNDED, DROP_INS + " queue=task,lanes,linked,array"),
        each(
            "Latency",
            OVERLOAD + " policy=abort,discard-oldest,caller-runs,block",
            BEST,
            LANES,
            JDK));
  }

  private static List<List<ParameterGrid>> fullGrids() {
    String policies = " policy=" + String.join(",", BuiltInPolicy.labels());
    return List.of(
        each("Throughput", BURST, EVERYONE),
        each("Throughput", BURST, "pool=cas,jdk queue=task,linked,transfer,priority"),
        each("Throughput", BURST + BOUNDED, "pool=cas,jdk queue=task,lanes,linked,array"),
        // Apart from the other bursts, since Conversant's queue takes its rivals into whole forks.
        each(
            "Throughput",
            FEW + " threads=" + CPUS + BOUNDED,
            "pool=cas,jdk queue=task,lanes,linked,conversant"),
        each("Throughput", BOTH + " threads=1 work=500", EVERYONE),
        each("PlainThreads", "", "work=500"),
        each("RoundTrip", FEW, EVERYONE),
        each("RoundTrip", FEW, "pool=cas,jdk queue=task,linked,transfer,priority"),
        each("Saturation", FEW + policies, BEST, "pool=jdk queue=linked,array,synchronous"),
        each("Latency", FEW + " burst=1,32", EVERYONE),
        each("Latency", MANY + " block=2000 rate=5000", EVERYONE),
        each("Latency", OVERLOAD + policies, BEST, JDK),
        each(
            "Latency",
            FEW + " cpu=200 capacity=64 rate=" + 10_000 * CPUS + " policy=abort,caller-runs",
            BEST,
            JDK),
        each("Lifecycle", BOTH, EVERYONE),
        each("Monitored", FEW + " metrics=getters,snapshot", OURS, JDK),
        each("Monitored", FEW + " polls=0 work=500 metrics=snapshot,timing", BEST),
        each(NESTED, FEW, EVERYONE),
        each("Requests", SERVICE, EVERYONE),
        each("Distinct", CROWD, EVERYONE),
        each("Submitters", FEW + " threads=" + 4 * CPUS, EVERYONE),
        each("Wakeup", "", BEST, LANES, JDK, FORKJOIN),
        each("BusyMachine", " workers=32", LEADERS),
        each("BlockedParent", FEW, LEADERS),
        each("Removal", FEW, BEST, LANES, JDK),
        each("Removal", FEW + SPARSE, BEST, LANES, JDK));
  }

  private static List<List<ParameterGrid>> targetGrids() {
    String[] peersForWork = {LANES, FORKJOIN, KOTLIN};
    return List.of(
        each("Throughput", BURST, LEADERS),
        each(NESTED, FEW, LEADERS),
        each("Distinct.futures", CROWD, LEADERS),
        each(NESTED, FEW + " work=500", peersForWork),
        each("Distinct.futures", CROWD + " work=500", peersForWork),
        each(NESTED, " workers=1", BEST, JDK),
        each("Distinct.futures", " workers=1 threads=" + 2 * CPUS, BEST, JDK),
        each("Throughput", FEW + " threads=1 work=500", BEST, LANES),
        each("PlainThreads", "", "work=500"),
        each("RoundTrip", " workers=" + CPUS + "," + 2 * CPUS, BEST, JDK),
        each("BusyMachine", " workers=32", BEST, JDK),
        each("BlockedParent", FEW, LANES, JDK),
        each("Lifecycle.(grow|start)", FEW, BEST, JDK),
        each("Latency", FEW, BEST, JDK));
  }

  private static List<ParameterGrid> each(
      String benchmark, String conditions, String... contenders) {
    return Stream.of(contenders)
        .map(contender -> ParameterGrid.of(benchmark, contender + conditions))
        .toList();
  }
}
