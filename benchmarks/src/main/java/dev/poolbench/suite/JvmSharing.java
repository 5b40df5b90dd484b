package dev.poolbench.suite;

import static java.util.stream.Collectors.joining;

import dev.poolbench.bench.BenchmarkDefaults;
import dev.poolbench.bench.Burst;
import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.bench.Mixed;
import dev.poolbench.contenders.Queues;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.run.launch.SharedJvmLauncher;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.options.Options;

/** Which of our rows share a JVM, and what that JVM runs before any of them. */
public final class JvmSharing {
  public static final SharedJvmLauncher.Sharing RULES =
      new SharedJvmLauncher.Sharing(
          JvmSharing::jvmOf,
          JvmSharing::primerOf,
          row -> Mixed.FAMILIES.contains(row.family()) || row.method().equals("openLoop"));

  /** Holds a burst, for a queue that must be bounded. */
  private static final int CAPACITY = 2 * Burst.SIZE;

  private JvmSharing() {}

  static String contenderOf(RowKey row) {
    return row.param("pool") + "/" + row.param("queue");
  }

  /**
   * Only some contenders take a policy, so its paths must stay out of the JVMs that all compete in.
   */
  private static String jvmOf(RowKey row) {
    return contenderOf(row) + (row.param("policy").isEmpty() ? "" : " with policies");
  }

  /** The most that one of these JVMs may use for its heap, in bytes. */
  public static long heapOf(Options options) {
    String flags =
        Stream.of(options.getJvmArgs(), options.getJvmArgsAppend())
            .flatMap(given -> given.orElse(List.of()).stream())
            .collect(joining(" "));
    Matcher last = Pattern.compile("(?i).*-Xmx(\\d{1,9})([kmg]).*").matcher(flags);
    return last.matches()
        ? Long.parseLong(last.group(1))
            << (10 * " kmg".indexOf(last.group(2).toLowerCase(Locale.ROOT)))
        : BenchmarkDefaults.HEAP;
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
