package dev.poolbench.stress.program;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.pool.Variant;
import dev.poolbench.pool.queue.OrderedQueue;
import dev.poolbench.queue.LaneQueue;
import dev.poolbench.queue.TaskQueue;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** What the build runs programs on, and the properties that lengthen or replay a search. */
final class ProgramTargets {
  static final long FIRST_SEED = Long.getLong("programs.seed", 0);

  private static final Map<String, ProgramGenerator<?>> ALL = new LinkedHashMap<>();

  /** These queues serve all of our pools, so each gets as much time as several of them. */
  private static final int SHARES_OF_A_QUEUE = 4;

  static {
    ALL.put("TaskQueue", ProgramGenerator.forQueue(TaskQueue::new));
    ALL.put("LaneQueue", ProgramGenerator.forQueue(LaneQueue::new));
    ALL.put(
        "OrderedQueue",
        ProgramGenerator.forQueue(
            capacity ->
                new OrderedQueue<Object, TrackedItem>(
                    capacity, TrackedItem.class::cast, Comparator.naturalOrder())));
    ALL.put("LinkedBlockingQueue", ProgramGenerator.forQueue(LinkedBlockingQueue::new));
    ALL.put("ArrayBlockingQueue", ProgramGenerator.forQueue(ArrayBlockingQueue::new));
    BuiltInPool.dropIns().forEach(pool -> ALL.put(pool.label(), ProgramGenerator.forPool(pool)));
    for (Variant variant : Variant.values()) {
      ALL.put(
          "built-" + variant.name().toLowerCase(Locale.ROOT), ProgramGenerator.forBuilder(variant));
    }
  }

  private ProgramTargets() {}

  static List<String> chosen() {
    String only = System.getProperty("programs.only");
    return only == null ? List.copyOf(ALL.keySet()) : List.of(only.split(","));
  }

  static ProgramGenerator<?> named(String name) {
    return Optional.ofNullable(ALL.get(name))
        .orElseThrow(() -> new IllegalArgumentException(name + " is not one of " + ALL.keySet()));
  }

  /** Searches for this target's share of the time, and says how far it got. */
  static Optional<Counterexample> search(
      String name, ProgramScheduler scheduler, long usualSeconds) {
    Duration budget =
        Duration.ofSeconds(Long.getLong("programs.seconds", usualSeconds))
            .multipliedBy(shares(name))
            .dividedBy(chosen().stream().mapToInt(ProgramTargets::shares).sum());
    CounterexampleSearch search = new CounterexampleSearch(named(name), scheduler);
    Optional<Counterexample> found = search.from(FIRST_SEED, budget);
    System.err.printf("%s: %,d programs from seed %d%n", name, search.programsRun(), FIRST_SEED);
    return found;
  }

  private static int shares(String name) {
    return name.matches("TaskQueue|LaneQueue") ? SHARES_OF_A_QUEUE : 1;
  }
}
