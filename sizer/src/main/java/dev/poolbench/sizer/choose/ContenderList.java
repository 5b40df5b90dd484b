package dev.poolbench.sizer.choose;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.testkit.Feature;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which executors to compare. An empty list stands for the usual values. */
public record ContenderList(List<String> pools, List<String> queues, List<String> policies) {
  private static final int FIRST_JAVA_WITH_VIRTUAL_THREADS = 21;

  public static boolean hasVirtualThreads() {
    return Runtime.version().feature() >= FIRST_JAVA_WITH_VIRTUAL_THREADS;
  }

  /**
   * The contenders at this size, in the order that breaks a tie: what the user runs today, the same
   * resized, and then those that change least.
   *
   * @throws IllegalArgumentException with a line for the user, if a name is unknown
   */
  public List<ContenderPool> at(PoolSizes.Size size, @Nullable ContenderPool current) {
    Set<PoolSettings> all = new LinkedHashSet<>();
    List<ContenderPool> contenders = new ArrayList<>();
    if (current != null && current.instance() == null) {
      PoolSettings now = current.settings();
      String policy = now.policy().equals(PoolSettings.NO_POLICY) ? "abort" : now.policy();
      all.add(PoolSettings.of(now.pool(), now.queue(), policy, size));
      addEachPolicy(now.pool(), now.queue(), size, all);
    } else if (current != null) {
      // A class cannot be resized, so the JDK's pool stands in for it.
      addEachPolicy("jdk", "linked", size, all);
    }
    for (String pool : pools.isEmpty() ? usualPools() : pools) {
      for (String queue : queues.isEmpty() ? usualQueues(pool) : queues) {
        addEachPolicy(pool, queue, size, all);
      }
    }
    if (current != null) {
      contenders.add(current);
      all.remove(current.settings());
    }
    all.forEach(settings -> contenders.add(new ContenderPool(settings, false, null)));
    return contenders;
  }

  private void addEachPolicy(
      String pool, String queue, PoolSizes.Size size, Set<PoolSettings> all) {
    for (String policy : policies.isEmpty() ? List.of("abort", "caller-runs") : policies) {
      all.add(PoolSettings.of(pool, queue, policy, size));
    }
  }

  /** The JDK's comes first, so that ours must be measurably better to be advised. */
  private static List<String> usualPools() {
    List<String> usual = new ArrayList<>(List.of("jdk", "cas", "forkjoin"));
    if (hasVirtualThreads()) {
      usual.add("virtual");
    }
    return usual;
  }

  public static List<String> usualQueues(String pool) {
    return BuiltInPool.named(pool).features().contains(Feature.STRICT)
        ? List.of("task", "lanes")
        : List.of("linked");
  }
}
