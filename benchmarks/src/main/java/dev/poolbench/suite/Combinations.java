package dev.poolbench.suite;

import dev.poolbench.bench.Burst;
import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.contenders.BuiltInPolicy;
import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.BuiltInQueue;
import dev.poolbench.contenders.Queues;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.reject.RejectionPolicy;
import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolFactory;
import dev.poolbench.testkit.QueueFactory;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which combinations of parameters are worth a measurement. */
final class Combinations {
  private static final int CPUS = Runtime.getRuntime().availableProcessors();

  private Combinations() {}

  /**
   * What to do about a cell that was asked for.
   *
   * @param cell what to measure in its place, if anything
   * @param reason why it is not measured as asked, or empty if it is
   */
  record Ruling(Optional<RowKey> cell, String reason) {}

  /** The submitter counts to measure when none is given. */
  static List<Integer> defaultThreads(RowKey cell) {
    return switch (cell.family()) {
      case "Throughput" -> List.of(1, 4);
      case "Distinct" -> List.of(4);
      case "Submitters" -> List.of(8);
      case "PlainThreads" -> List.of(CPUS);
      default -> List.of(cell.method().equals("churn") ? 4 : 1);
    };
  }

  static Ruling rule(RowKey cell) {
    String pool = cell.param("pool");
    if ((pool + cell.param("sizing")).equals("virtual") && Runtime.version().feature() < 21) {
      return skip("virtual threads need Java 21 or later");
    }
    if (cell.threads() > 1
        && Set.of("openLoop", "phases", "growAndShrink", "allStart").contains(cell.method())) {
      return skip(cell.method() + " takes one submitter");
    }
    if (pool.isEmpty()) {
      return new Ruling(Optional.of(cell), "");
    }
    PoolFactory factory = BuiltInPool.named(pool);
    Set<Feature> features = factory.features();
    boolean manages =
        cell.family().equals("Monitored")
            || Set.of("growAndShrink", "churn", "executeThenRemove").contains(cell.method());
    if (manages && !features.contains(Feature.MANAGEMENT)) {
      return skip(pool + " lacks the getters and setters of ThreadPoolExecutor");
    }
    if (cell.param("metrics").matches("snapshot|timing") && !BuiltInPool.ours().contains(factory)) {
      return skip(pool + " has only the getters");
    }
    if (cell.param("metrics").equals("timing") && !cell.param("queue").matches("task|lanes")) {
      return skip("timing needs queue=task or lanes");
    }
    return features.contains(Feature.QUEUE)
        ? withOurQueue(cell, features)
        : withItsOwnQueue(cell, pool);
  }

  private static Ruling withItsOwnQueue(RowKey cell, String pool) {
    boolean bounded = !cell.param("capacity").equals("0");
    if (cell.family().equals("Saturation") || (cell.family().equals("Latency") && bounded)) {
      return skip(pool + " takes no queue to fill and no rejection policy");
    }
    RowKey own = withoutPolicy(cell).with("queue", MeasuredPool.OWN_QUEUE).with("capacity", "0");
    return instead(cell, own, pool + " brings its own queue, so it runs once, as queue=own");
  }

  private static Ruling withOurQueue(RowKey cell, Set<Feature> features) {
    if (cell.param("queue").equals(MeasuredPool.OWN_QUEUE)) {
      return skip(cell.param("pool") + " has no queue of its own");
    }
    QueueFactory queue = Queues.named(cell.param("queue"));
    int capacity = Integer.parseInt(cell.param("capacity"));
    if (!queue.holdsTasks() && capacity != 0) {
      return rule(cell.with("capacity", "0"));
    }
    if (capacity == BuiltInQueue.UNBOUNDED && !queue.canBeUnbounded()) {
      return skip(
          "the " + cell.param("queue") + " queue needs a capacity, such as -p capacity=16384");
    }
    if (capacity != BuiltInQueue.UNBOUNDED && !queue.canBeBounded()) {
      return skip("a " + cell.param("queue") + " queue cannot be bounded");
    }
    if (capacity == BuiltInQueue.UNBOUNDED && queue.holdsTasks()) {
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

  private static @Nullable String overflow(RowKey cell, QueueFactory queue, int capacity) {
    if (!queue.holdsTasks()) {
      return "a synchronous queue holds no tasks, so some would be rejected";
    }
    long waiting =
        cell.threads()
            * switch (cell.family()) {
              case "RoundTrip" -> 1L;
              case "Lifecycle" -> 2L * Integer.parseInt(cell.param("workers"));
              case "Wakeup" -> Math.max(Burst.SIZE, Long.parseLong(cell.param("workers")));
              case "Removal" ->
                  1
                      + Long.parseLong(cell.param("waiting"))
                          * (1 + Long.parseLong(cell.param("gaps")));
              default -> Burst.SIZE;
            };
    return capacity >= waiting
        ? null
        : "a capacity of %d cannot hold the %d tasks that may wait".formatted(capacity, waiting);
  }

  private static @Nullable String policyObjection(
      RowKey cell, QueueFactory queue, Set<Feature> features) {
    BuiltInPolicy policy = BuiltInPolicy.named(cell.param("policy"));
    if (policy.isJdks(RejectionPolicy.DISCARD_OLDEST) && !queue.holdsTasks()) {
      return "the JDK's discard-oldest overflows the stack on a synchronous queue";
    }
    return policy.isJdks(RejectionPolicy.DISCARD) || features.contains(Feature.MANAGEMENT)
        ? null
        : "the " + policy.label() + " handler needs a ThreadPoolExecutor";
  }

  private static RowKey withoutPolicy(RowKey cell) {
    return cell.param("policy").isEmpty() ? cell : cell.with("policy", "abort");
  }

  private static Ruling skip(String reason) {
    return new Ruling(Optional.empty(), reason);
  }

  private static Ruling instead(RowKey asked, RowKey cell, String reason) {
    return new Ruling(Optional.of(cell), asked.equals(cell) ? "" : reason);
  }
}
