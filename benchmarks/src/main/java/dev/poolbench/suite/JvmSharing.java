package dev.poolbench.suite;

import dev.poolbench.bench.Burst;
import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.bench.Scheduling;
import dev.poolbench.contenders.Queues;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.run.launch.SharedJvmLauncher;
import java.util.List;
import java.util.stream.Stream;

/** Which of our rows share a JVM, and what that JVM runs before any of them. */
public final class JvmSharing {
  public static final SharedJvmLauncher.Sharing RULES =
      new SharedJvmLauncher.Sharing(JvmSharing::contenderOf, JvmSharing::primersOf);

  /** Every kind of task that a suite gives to a pool. */
  private static final List<String> SHORT_TASKS =
      Stream.concat(
              Stream.of("Throughput.burst", "Distinct.tasks", "RoundTrip.closedLoop"),
              Scheduling.SET.stream())
          .toList();

  private static final List<String> OPEN_LOOPS = List.of("Latency.openLoop", "Requests.openLoop");

  /** Holds a burst, for a queue that must be bounded. */
  private static final int CAPACITY = 2 * Burst.SIZE;

  private JvmSharing() {}

  static String contenderOf(RowKey row) {
    return row.param("pool") + "/" + row.param("queue");
  }

  /** Open-loop rows have JVMs of their own, for their flags, so only those need their tasks. */
  private static List<RowKey> primersOf(RowKey row) {
    if (row.param("pool").isEmpty()) {
      return List.of();
    }
    String queue = row.param("queue");
    boolean unbounded =
        queue.equals(MeasuredPool.OWN_QUEUE) || Queues.named(queue).canBeUnbounded();
    List<String> openLoops = OPEN_LOOPS.contains(row.shortName()) ? OPEN_LOOPS : List.of();
    return Stream.concat(SHORT_TASKS.stream(), openLoops.stream())
        .map(
            name ->
                RowKey.of(Burst.class.getPackageName() + "." + name, 1)
                    .with("pool", row.param("pool"))
                    .with("queue", queue)
                    .with("capacity", String.valueOf(unbounded ? 0 : CAPACITY))
                    .with("workers", String.valueOf(Suite.CPUS))
                    .with("rate", "100"))
        .flatMap(primer -> ValidCombinations.resolve(primer).row().stream())
        .toList();
  }
}
