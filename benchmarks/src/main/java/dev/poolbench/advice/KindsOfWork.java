package dev.poolbench.advice;

import dev.poolbench.measure.model.RowKey;
import java.util.Optional;

/** Says what a benchmark's conditions stand for in a real service. */
final class KindsOfWork {
  private static final String OURS = "dev.poolbench.bench.";

  private KindsOfWork() {}

  /** Empty for another project's benchmark. */
  static Optional<String> describe(RowKey key) {
    if (!key.benchmark().startsWith(OURS) && !RankedRows.isScore(key)) {
      return Optional.empty();
    }
    String kind =
        switch (key.shortName().split(":", 2)[0]) {
          case RankedRows.BURST_SCORE -> "Bursts of " + tasks(key) + ", over few and many threads";
          case RankedRows.BURST -> "Bursts of " + tasks(key);
          case RankedRows.MONITORED_SCORE, "Monitored.burst" ->
              "Bursts of %s while metrics are read %s times a second (%s)"
                  .formatted(tasks(key), key.param("polls"), key.param("metrics"));
          case "RoundTrip.closedLoop" -> "A caller that waits for each task";
          case "Saturation.flood" -> "A flood of " + tasks(key) + " that keeps the queue full";
          case "Latency.openLoop" -> arrivals(key);
          case "Lifecycle.churn" -> "Workers that keep expiring and starting again";
          case "Lifecycle.growAndShrink" -> "A pool that is resized often";
          case "Lifecycle.startAndShutdown" -> "Short-lived pools";
          case "Nested.fanOut" -> "Tasks that submit tasks";
          case "Nested.futureChains" -> "Chains of CompletableFutures";
          case "Distinct.tasks" -> "Bursts of empty tasks, each a new object";
          case "Distinct.futures" -> "Bursts of empty tasks, each with a future";
          case RankedRows.EXECUTE -> "The slowest calls of execute";
          case "Wakeup.allStart" -> "A blocking task for each idle worker";
          case "Removal.executeThenRemove" ->
              "Taking a task back from behind "
                  + key.param("waiting")
                  + (isZero(key, "gaps") ? "" : ", with " + key.param("gaps") + " gone after each");
          default -> key.shortName();
        };
    return Optional.of(kind + setting(key));
  }

  private static String tasks(RowKey key) {
    return isZero(key, "work") ? "empty tasks" : "tasks of " + key.param("work") + " CPU tokens";
  }

  private static String arrivals(RowKey key) {
    return key.param("rate")
        + " tasks a second"
        + (key.param("burst").equals("1") ? "" : ", " + key.param("burst") + " at a time")
        + ", which compute for "
        + key.param("cpu")
        + " µs"
        + (isZero(key, "block") ? "" : " and block for " + key.param("block") + " µs")
        + (key.param("distribution").equals("fixed") ? "" : " (" + key.param("distribution") + ")");
  }

  private static String setting(RowKey key) {
    String workers = key.param("workers");
    return (key.threads() > 1 ? ", from " + key.threads() + " submitters" : "")
        + (workers.isEmpty()
            ? ""
            : ", on " + workers + (workers.equals("1") ? " worker" : " workers"))
        + (isZero(key, "capacity") ? "" : ", with room for " + key.param("capacity"));
  }

  private static boolean isZero(RowKey key, String param) {
    return key.param(param).matches("0?");
  }
}
