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
    return cell.family().equals("Throughput") ? List.of(1, 4) : List.of(1);
  }

  public static Ruling rule(Cell cell) {
    String pool = cell.param("pool");
    Set<Feature> features = Pools.named(pool).features();
    if (!features.contains(Feature.QUEUE)) {
      return cell.family().equals("Saturation")
          ? skip(pool + " takes no queue to fill and no rejection policy")
          : instead(
              cell,
              cell.with("queue", Contender.OWN_QUEUE).with("capacity", "0"),
              pool + " brings its own queue, so it runs once, as queue=own");
    }
    if (cell.param("queue").equals(Contender.OWN_QUEUE)) {
      return skip(pool + " has no queue of its own");
    }
    QueueType queue = Labelled.parse(QueueType.class, cell.param("queue"));
    if (!queue.holdsTasks() && !cell.param("capacity").equals("0")) {
      return rule(cell.with("capacity", "0"));
    }
    return Optional.ofNullable(objection(cell, queue, features))
        .map(Combinations::skip)
        .orElse(new Ruling(Optional.of(cell), ""));
  }

  private static @Nullable String objection(Cell cell, QueueType queue, Set<Feature> features) {
    int capacity = Integer.parseInt(cell.param("capacity"));
    if (capacity == QueueType.UNBOUNDED && queue == QueueType.ARRAY) {
      return "an array queue needs a capacity, such as -p capacity=16384";
    }
    if (capacity != QueueType.UNBOUNDED && !queue.canBeBounded()) {
      return "a " + queue.label() + " queue cannot be bounded";
    }
    boolean unbounded = capacity == QueueType.UNBOUNDED && queue.holdsTasks();
    if (cell.family().equals("Saturation")) {
      return unbounded
          ? "an unbounded queue never fills, so no policy is ever used"
          : policyObjection(cell, queue, features);
    }
    long waiting = (long) cell.threads() * (cell.family().equals("RoundTrip") ? 1 : Burst.SIZE);
    if (!queue.holdsTasks()) {
      return "a synchronous queue holds no tasks, so %s would be rejected".formatted(cell.family());
    }
    return unbounded || capacity >= waiting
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
        : "the JDK's " + policy.label() + " handler needs a ThreadPoolExecutor";
  }

  private static Ruling skip(String reason) {
    return new Ruling(Optional.empty(), reason);
  }

  private static Ruling instead(Cell asked, Cell cell, String reason) {
    return new Ruling(Optional.of(cell), asked.equals(cell) ? "" : reason);
  }
}
