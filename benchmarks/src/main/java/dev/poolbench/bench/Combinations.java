package dev.poolbench.bench;

import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.Labelled;
import dev.poolbench.testkit.PolicyType;
import dev.poolbench.testkit.Pools;
import dev.poolbench.testkit.QueueType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which combinations of parameters are worth a measurement. */
public final class Combinations {
  private static final int CPUS = Runtime.getRuntime().availableProcessors();

  private Combinations() {}

  /**
   * What to do about a cell that was asked for.
   *
   * @param cell what to measure in its place, if anything
   * @param reason why it is not measured as asked, or empty if it is
   */
  public record Ruling(Optional<Cell> cell, String reason) {}

  /** The submitter counts to measure when none is given. */
  public static List<Integer> defaultThreads(Cell cell) {
    return switch (cell.family()) {
      case "Throughput" -> List.of(1, 4);
      case "PlainThreads" -> List.of(CPUS);
      default -> List.of(cell.method().equals("churn") ? 4 : 1);
    };
  }

  public static Ruling rule(Cell cell) {
    String pool = cell.param("pool");
    if (pool.isEmpty()) {
      return new Ruling(Optional.of(cell), "");
    }
    Set<Feature> features = Pools.named(pool).features();
    if (pool.equals("virtual") && Runtime.version().feature() < 21) {
      return skip("virtual threads need Java 21 or later");
    }
    if (cell.threads() > 1 && Set.of("openLoop", "growAndShrink").contains(cell.method())) {
      return skip(cell.method() + " takes one submitter");
    }
    boolean manages =
        cell.family().equals("Monitored")
            || Set.of("growAndShrink", "churn").contains(cell.method());
    if (manages && !features.contains(Feature.MANAGEMENT)) {
      return skip(pool + " lacks the getters and setters of ThreadPoolExecutor");
    }
    if (cell.param("metrics").matches("snapshot|timing") && !pool.matches("cas|lock|split")) {
      return skip(pool + " has only the getters");
    }
    if (cell.param("metrics").equals("timing") && !cell.param("queue").equals("task")) {
      return skip("timing needs queue=task");
    }
    return features.contains(Feature.QUEUE)
        ? withOurQueue(cell, features)
        : withItsOwnQueue(cell, pool);
  }

  private static Ruling withItsOwnQueue(Cell cell, String pool) {
    boolean bounded = !cell.param("capacity").equals("0");
    if (cell.family().equals("Saturation") || (cell.family().equals("Latency") && bounded)) {
      return skip(pool + " takes no queue to fill and no rejection policy");
    }
    Cell own = withoutPolicy(cell).with("queue", Contender.OWN_QUEUE).with("capacity", "0");
    return instead(cell, own, pool + " brings its own queue, so it runs once, as queue=own");
  }

  private static Ruling withOurQueue(Cell cell, Set<Feature> features) {
    if (cell.param("queue").equals(Contender.OWN_QUEUE)) {
      return skip(cell.param("pool") + " has no queue of its own");
    }
    QueueType queue = Labelled.parse(QueueType.class, cell.param("queue"));
    int capacity = Integer.parseInt(cell.param("capacity"));
    if (!queue.holdsTasks() && capacity != 0) {
      return rule(cell.with("capacity", "0"));
    }
    if (capacity == QueueType.UNBOUNDED && queue == QueueType.ARRAY) {
      return skip("an array queue needs a capacity, such as -p capacity=16384");
    }
    if (capacity != QueueType.UNBOUNDED && !queue.canBeBounded()) {
      return skip("a " + queue.label() + " queue cannot be bounded");
    }
    if (capacity == QueueType.UNBOUNDED && queue.holdsTasks()) {
      String reason = "an unbounded queue never fills, so no policy is ever used";
      return cell.family().equals("Saturation")
          ? skip(reason)
          : instead(cell, withoutPolicy(cell), reason);
    }
    String objection =
        cell.param("policy").isEmpty()
            ? overflow(cell, queue, capacity)
            : policyObjection(cell, queue, features);
    return objection == null ? new Ruling(Optional.of(cell), "") : skip(objection);
  }

  private static @Nullable String overflow(Cell cell, QueueType queue, int capacity) {
    if (!queue.holdsTasks()) {
      return "a synchronous queue holds no tasks, so some would be rejected";
    }
    long waiting =
        cell.threads()
            * switch (cell.family()) {
              case "RoundTrip" -> 1L;
              case "Lifecycle" -> 2L * Integer.parseInt(cell.param("workers"));
              default -> Burst.SIZE;
            };
    return capacity >= waiting
        ? null
        : "a capacity of %d cannot hold the %d tasks that may wait".formatted(capacity, waiting);
  }

  private static @Nullable String policyObjection(
      Cell cell, QueueType queue, Set<Feature> features) {
    PolicyType policy = Labelled.parse(PolicyType.class, cell.param("policy"));
    if (policy == PolicyType.DISCARD_OLDEST && !queue.holdsTasks()) {
      return "the JDK's discard-oldest overflows the stack on a synchronous queue";
    }
    return policy == PolicyType.DISCARD || features.contains(Feature.MANAGEMENT)
        ? null
        : "the " + policy.label() + " handler needs a ThreadPoolExecutor";
  }

  private static Cell withoutPolicy(Cell cell) {
    return cell.param("policy").isEmpty() ? cell : cell.with("policy", "abort");
  }

  private static Ruling skip(String reason) {
    return new Ruling(Optional.empty(), reason);
  }

  private static Ruling instead(Cell asked, Cell cell, String reason) {
    return new Ruling(Optional.of(cell), asked.equals(cell) ? "" : reason);
  }
}
