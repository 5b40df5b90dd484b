package dev.poolbench.advice;

import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.report.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Names a benchmark's conditions in people's words and units. */
final class WorkNames {
  private static final String OURS = "dev.poolbench.bench.";

  /** About what a token of JMH's {@code Blackhole.consumeCPU} takes. */
  private static final double NANOS_A_TOKEN = 2;

  /** In the order in which they are shown. Each fits into a sentence after "for". */
  private static final List<Map.Entry<String, String>> NAMES =
      List.of(
          Map.entry(RankedRows.BURST_SCORE, "the burst score"),
          Map.entry(RankedRows.SCHEDULING_SCORE, "the scheduling score"),
          Map.entry(RankedRows.BURST, "bursts"),
          Map.entry("Distinct.futures", "bursts of futures"),
          Map.entry("Scheduling.chain", "a chain of tasks"),
          Map.entry("Scheduling.pingPong", "ping-pong"),
          Map.entry("Scheduling.yieldMany", "tasks that yield"),
          Map.entry("Scheduling.busyRemote", "tasks sent to busy workers"),
          Map.entry("Nested.fanOut", "fan-out"),
          Map.entry("Nested.futureChains", "chains of futures"),
          Map.entry("RoundTrip.closedLoop", "a round trip"),
          Map.entry("Requests.openLoop", "the p99 of requests"),
          Map.entry("Latency.openLoop", "the p99"),
          Map.entry("Distinct.tasks", "bursts of new objects"),
          Map.entry("Saturation.flood", "a flood"),
          Map.entry(RankedRows.EXECUTE, "the p99.9 of execute"),
          Map.entry("Wakeup.allStart", "waking all workers"),
          Map.entry("BusyMachine.blockingAfterBurst", "blocking tasks on a busy machine"),
          Map.entry(RankedRows.CHILD, "a child whose parent blocks"),
          Map.entry(RankedRows.CHILD_AFTER_CHAIN, "a child whose parent blocks after a chain"),
          Map.entry(RankedRows.MONITORED_SCORE, "the monitored burst score"),
          Map.entry("Monitored.burst", "monitored bursts"),
          Map.entry("Lifecycle.churn", "workers that keep expiring"),
          Map.entry("Lifecycle.growAndShrink", "resizing"),
          Map.entry("Lifecycle.startAndShutdown", "short-lived pools"),
          Map.entry("Removal.executeThenRemove", "taking a task back"));

  static final Comparator<RowKey> ORDER =
      Comparator.comparingInt(WorkNames::placeOf)
          .thenComparingInt(key -> key.conditions().length())
          .thenComparing(RowKey::toString);

  private WorkNames() {}

  static boolean isOurs(RowKey key) {
    return key.benchmark().startsWith(OURS) || RankedRows.isScore(key);
  }

  /** Gives only as many of the conditions as tell it apart from the others. */
  static String among(RowKey key, List<RowKey> all) {
    List<RowKey> alike = all.stream().filter(other -> of(other).equals(of(key))).toList();
    StringJoiner details = new StringJoiner(", ", " (", ")").setEmptyValue("");
    for (String param : key.params().keySet()) {
      if (alike.stream().anyMatch(other -> !other.param(param).equals(key.param(param)))) {
        details.add(setting(key, param));
      }
    }
    if (alike.stream().anyMatch(other -> !other.mode().equals(key.mode()))) {
      details.add(key.mode());
    }
    return of(key) + details;
  }

  static String of(RowKey key) {
    int place = placeOf(key);
    String name = place < NAMES.size() ? NAMES.get(place).getValue() : key.shortName();
    return name
        + (key.family().equals("Latency")
            ? " of " + arrivals(key)
            : isZero(key, "work") ? "" : " with " + tasks(key))
        + (key.threads() > 1 ? " from " + key.threads() + " submitters" : "");
  }

  /** The tasks and the pool, for a caption. */
  static String load(RowKey key) {
    return Stream.concat(
            Stream.of(key.family().equals("Latency") ? arrivals(key) : tasks(key)),
            Stream.of("workers", "capacity")
                .filter(param -> !key.param(param).isEmpty())
                .map(param -> setting(key, param)))
        .collect(joining(", "));
  }

  static String capitalised(String text) {
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  private static int placeOf(RowKey key) {
    String benchmark = RowKey.shorten(key.benchmark());
    return (int) NAMES.stream().takeWhile(name -> !name.getKey().equals(benchmark)).count();
  }

  private static String tasks(RowKey key) {
    return (isZero(key, "work") ? "empty" : time(key, "work", NANOS_A_TOKEN)) + " tasks";
  }

  private static String arrivals(RowKey key) {
    return key.param("rate")
        + " tasks a second"
        + (key.param("burst").matches("1?") ? "" : " in bursts of " + key.param("burst"))
        + (isZero(key, "block")
            ? " that compute for " + time(key, "cpu", 1e3)
            : " that block for " + time(key, "block", 1e3));
  }

  private static String setting(RowKey key, String param) {
    String value = key.param(param);
    return switch (param) {
      case "workers" -> value + (value.equals("1") ? " worker" : " workers");
      case "capacity" -> isZero(key, param) ? "unbounded" : "room for " + value;
      case "rate" -> value + " a second";
      case "cpu" -> time(key, param, 1e3) + " of CPU";
      case "policy", "metrics", "distribution" -> value;
      default -> param + "=" + value;
    };
  }

  private static String time(RowKey key, String param, double nanosEach) {
    String value = key.param(param);
    return value.matches("\\d{1,15}")
        ? Figures.amount(Long.parseLong(value) * nanosEach, Unit.parse("ns"))
        : param + "=" + value;
  }

  static boolean isZero(RowKey key, String param) {
    return key.param(param).matches("0?");
  }
}
