package dev.poolbench.suite;

import dev.poolbench.bench.Burst;
import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.bench.Mixed;
import dev.poolbench.contenders.Queues;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.run.launch.SharedJvmLauncher;
import java.util.Optional;

/** Which of our rows share a JVM, and what that JVM runs before any of them. */
public final class JvmSharing {
  public static final SharedJvmLauncher.Sharing RULES =
      new SharedJvmLauncher.Sharing(
          JvmSharing::contenderOf,
          JvmSharing::primerOf,
          row -> Mixed.FAMILIES.contains(row.family()) || row.method().equals("openLoop"));

  /** Holds a burst, for a queue that must be bounded. */
  private static final int CAPACITY = 2 * Burst.SIZE;

  private JvmSharing() {}

  static String contenderOf(RowKey row) {
    return row.param("pool") + "/" + row.param("queue");
  }

  /** Empty if there is no pool, or its queue cannot hold the mix. */
  private static Optional<RowKey> primerOf(RowKey row) {
    if (row.param("pool").isEmpty()) {
      return Optional.empty();
    }
    String queue = row.param("queue");
    boolean unbounded =
        queue.equals(MeasuredPool.OWN_QUEUE) || Queues.named(queue).canBeUnbounded();
    RowKey primer =
        RowKey.of(Mixed.class.getName() + ".everyKind", 1)
            .with("pool", row.param("pool"))
            .with("queue", queue)
            .with("capacity", String.valueOf(unbounded ? 0 : CAPACITY))
            .with("workers", String.valueOf(Suite.CPUS));
    return ValidCombinations.resolve(primer).row();
  }
}
