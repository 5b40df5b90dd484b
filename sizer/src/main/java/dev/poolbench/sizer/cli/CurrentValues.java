package dev.poolbench.sizer.cli;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.Queues;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.sizer.choose.ContenderList;
import dev.poolbench.sizer.choose.Policies;
import dev.poolbench.sizer.choose.PoolSettings;
import dev.poolbench.sizer.search.PoolSizes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads {@code pool=jdk,workers=16,queue=linked,capacity=1000,policy=caller-runs}. */
final class CurrentValues {
  private static final List<String> KEYS =
      List.of("pool", "workers", "queue", "capacity", "policy");
  private static final int MOST_CAPACITY = 10_000_000;

  private CurrentValues() {}

  /** Anything else is a class. */
  static boolean areIn(String text) {
    return text.contains("=");
  }

  static PoolSettings parse(String text) {
    try {
      return settingsOf(valuesIn(text));
    } catch (IllegalArgumentException | BadInputException e) {
      throw new BadInputException("--current: " + e.getMessage());
    }
  }

  private static Map<String, String> valuesIn(String text) {
    Map<String, String> values = new HashMap<>();
    for (String pair : text.split("[,;]", -1)) {
      String[] parts = pair.split("=", 2);
      String key = parts[0].strip().toLowerCase(Locale.ROOT);
      require(
          parts.length == 2 && KEYS.contains(key),
          "'%s' is not KEY=VALUE with one of the keys %s".formatted(pair, String.join(", ", KEYS)));
      require(values.put(key, parts[1].strip()) == null, key + " is given twice");
    }
    return values;
  }

  private static PoolSettings settingsOf(Map<String, String> values) {
    String pool = values.getOrDefault("pool", BuiltInPool.JDK.label());
    String queue = values.getOrDefault("queue", ContenderList.usualQueues(pool).get(0));
    boolean isVirtual = pool.equals(BuiltInPool.VIRTUAL.label());
    require(isVirtual || values.containsKey("workers"), "say how many workers, as in workers=16");
    int workers = number(values, "workers", 1, PoolSizes.MOST_WORKERS);
    int capacity = number(values, "capacity", 0, MOST_CAPACITY);
    Policies.create(values.getOrDefault("policy", "abort"));
    PoolSettings settings =
        PoolSettings.of(
            pool,
            queue,
            values.getOrDefault("policy", "abort"),
            new PoolSizes.Size(workers, capacity == 0 ? PoolSizes.UNBOUNDED : capacity));
    if (settings.queue().equals(PoolSettings.OWN_QUEUE)) {
      require(
          capacity == 0
              && !values.containsKey("policy")
              && values
                  .getOrDefault("queue", PoolSettings.OWN_QUEUE)
                  .equals(PoolSettings.OWN_QUEUE),
          pool + " brings its own queue, and takes no capacity or policy");
    } else {
      require(capacity == 0 || settings.capacity() == capacity, queue + " takes no capacity");
      require(
          settings.isBounded() || Queues.named(queue).canBeUnbounded(),
          queue + " needs a capacity");
      // In Spring, 0 means a hand-off, and in the benchmarks no bound.
      require(
          capacity > 0 || !values.containsKey("capacity") || settings.isBounded(),
          "capacity=0 is ambiguous: leave it out for no bound, or give queue=synchronous for no queue");
    }
    return settings;
  }

  /** The least, if it is not given. */
  private static int number(Map<String, String> values, String key, int least, int most) {
    String text = values.getOrDefault(key, String.valueOf(least));
    require(
        text.matches("\\d{1,9}")
            && Integer.parseInt(text) >= least
            && Integer.parseInt(text) <= most,
        "%s must be a whole number from %d to %d".formatted(key, least, most));
    return Integer.parseInt(text);
  }
}
