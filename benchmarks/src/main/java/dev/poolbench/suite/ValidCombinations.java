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
final class ValidCombinations {
  private static final int CPUS = Runtime.getRuntime().availableProcessors();

  private static final Set<String> ONE_SUBMITTER =
      Set.of(
          "openLoop",
          "phases",
          "growAndShrink",
          "allStart",
          "blockingAfterBurst",
          "childStart",
          "childStartAfterChain");

  private ValidCombinations() {}

  /**
   * What to do about a row that was asked for.
   *
   * @param row what to measure in its place, if anything
   * @param reason why it is not measured as asked, or empty if it is
   */
  record Resolution(Optional<RowKey> row, String reason) {}

  /** The submitter counts to measure when none is given. */
  static List<Integer> defaultThreads(RowKey row) {
    return switch (row.family()) {
      case "Throughput" -> List.of(1, 4);
      case "Distinct" -> List.of(4);
      case "Submitters" -> List.of(8);
      case "PlainThreads" -> List.of(CPUS);
      default -> List.of(row.method().equals("churn") ? 4 : 1);
    };
  }

  static Resolution resolve(RowKey row) {
    String pool = row.param("pool");
    if ((pool + row.param("sizing")).equals("virtual") && Runtime.version().feature() < 21) {
      return skip("virtual threads need Java 21 or later");
    }
    if (row.threads() > 1 && ONE_SUBMITTER.contains(row.method())) {
      return skip(row.method() + " takes one submitter");
    }
    if (row.family().equals("BlockedParent") && row.param("workers").equals("1")) {
      return skip("a parent that blocks the only worker waits for ever");
    }
    if (pool.isEmpty()) {
      return new Resolution(Optional.of(row), "");
    }
    PoolFactory factory = BuiltInPool.named(pool);
    Set<Feature> features = factory.features();
    boolean manages =
        row.family().equals("Monitored")
            || Set.of("growAndShrink", "churn", "executeThenRemove").contains(row.method());
    if (manages && !features.contains(Feature.MANAGEMENT)) {
      return skip(pool + " lacks the getters and setters of ThreadPoolExecutor");
    }
    if (row.param("metrics").matches("snapshot|timing") && !BuiltInPool.ours().contains(factory)) {
      return skip(pool + " has only the getters");
    }
    if (row.param("metrics").equals("timing") && !row.param("queue").matches("task|lanes")) {
      return skip("timing needs queue=task or lanes");
    }
    return features.contains(Feature.QUEUE)
        ? withOurQueue(row, features)
        : withItsOwnQueue(row, pool);
  }

  private static Resolution withItsOwnQueue(RowKey row, String pool) {
    boolean bounded = !row.param("capacity").equals("0");
    if (row.family().equals("Saturation") || (row.method().equals("openLoop") && bounded)) {
      return skip(pool + " takes no queue to fill and no rejection policy");
    }
    RowKey own = withoutPolicy(row).with("queue", MeasuredPool.OWN_QUEUE).with("capacity", "0");
    return instead(row, own, pool + " brings its own queue, so it runs once, as queue=own");
  }

  private static Resolution withOurQueue(RowKey row, Set<Feature> features) {
    if (row.param("queue").equals(MeasuredPool.OWN_QUEUE)) {
      return skip(row.param("pool") + " has no queue of its own");
    }
    QueueFactory queue = Queues.named(row.param("queue"));
    int capacity = Integer.parseInt(row.param("capacity"));
    if (!queue.holdsTasks() && capacity != 0) {
      return resolve(row.with("capacity", "0"));
    }
    if (capacity == BuiltInQueue.UNBOUNDED && !queue.canBeUnbounded()) {
      return skip(
          "the " + row.param("queue") + " queue needs a capacity, such as -p capacity=16384");
    }
    if (capacity != BuiltInQueue.UNBOUNDED && !queue.canBeBounded()) {
      return skip("a " + row.param("queue") + " queue cannot be bounded");
    }
    if (capacity == BuiltInQueue.UNBOUNDED && queue.holdsTasks()) {
      String reason = "an unbounded queue never fills, so no policy is ever used";
      return row.family().equals("Saturation")
          ? skip(reason)
          : instead(row, withoutPolicy(row), reason);
    }
    String objection =
        row.param("policy").isEmpty()
            ? overflow(row, queue, capacity)
            : policyObjection(row, queue, features);
    return objection == null ? new Resolution(Optional.of(row), "") : skip(objection);
  }

  private static @Nullable String overflow(RowKey row, QueueFactory queue, int capacity) {
    if (!queue.holdsTasks()) {
      return "a synchronous queue holds no tasks, so some would be rejected";
    }
    long waiting =
        row.threads()
            * switch (row.family()) {
              case "RoundTrip", "Requests", "BlockedParent" -> 1L;
              case "Lifecycle" -> 2L * Integer.parseInt(row.param("workers"));
              case "Wakeup", "BusyMachine" ->
                  Math.max(Burst.SIZE, Long.parseLong(row.param("workers")));
              case "Removal" ->
                  1
                      + Long.parseLong(row.param("waiting"))
                          * (1 + Long.parseLong(row.param("gaps")));
              default -> Burst.SIZE;
            };
    return capacity >= waiting
        ? null
        : "a capacity of %d cannot hold the %d tasks that may wait".formatted(capacity, waiting);
  }

  private static @Nullable String policyObjection(
      RowKey row, QueueFactory queue, Set<Feature> features) {
    BuiltInPolicy policy = BuiltInPolicy.named(row.param("policy"));
    if (policy.isJdks(RejectionPolicy.DISCARD_OLDEST) && !queue.holdsTasks()) {
      return "the JDK's discard-oldest overflows the stack on a synchronous queue";
    }
    return policy.isJdks(RejectionPolicy.DISCARD) || features.contains(Feature.MANAGEMENT)
        ? null
        : "the " + policy.label() + " handler needs a ThreadPoolExecutor";
  }

  private static RowKey withoutPolicy(RowKey row) {
    return row.param("policy").isEmpty() ? row : row.with("policy", "abort");
  }

  private static Resolution skip(String reason) {
    return new Resolution(Optional.empty(), reason);
  }

  private static Resolution instead(RowKey asked, RowKey row, String reason) {
    return new Resolution(Optional.of(row), asked.equals(row) ? "" : reason);
  }
}
