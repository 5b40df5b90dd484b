package dev.poolbench.suite;

import dev.poolbench.bench.MeasuredPool;
import dev.poolbench.contenders.BuiltInPolicy;
import dev.poolbench.contenders.BuiltInPool;
import dev.poolbench.contenders.Queues;
import dev.poolbench.shifting.Contender;
import dev.poolbench.sizer.load.Distribution;
import dev.poolbench.testkit.Labelled;
import java.util.List;
import java.util.stream.Stream;

/** The values that each benchmark parameter takes. */
public final class ParameterValues {
  private static final int MOST_WORKERS = 10_000;
  private static final int MOST_CAPACITY = 10_000_000;
  private static final int MOST_WORK = 1_000_000;

  // Together they fit the forks' heap.
  private static final int MOST_WAITING = 20_000;
  private static final int MOST_GAPS = 200;

  private static final int MOST_RATE = 1_000_000;
  private static final int MOST_BURST = 10_000;
  private static final int MOST_MICROS = 1_000_000;

  private static final List<String> METRICS = List.of("none", "getters", "snapshot", "timing");

  /** The values of {@code pool} unless others are given. An annotation could not compute them. */
  public static final List<String> USUAL_POOLS =
      Stream.concat(BuiltInPool.dropIns().stream(), Stream.of(BuiltInPool.FORKJOIN))
          .map(BuiltInPool::label)
          .toList();

  private ParameterValues() {}

  /**
   * Checks one value. A parameter that has no rule here takes any.
   *
   * @throws IllegalArgumentException saying what is valid, if this is not
   */
  static void check(String param, String value) {
    switch (param) {
      case "pool" -> BuiltInPool.named(value);
      case "queue" -> {
        if (!value.equals(MeasuredPool.OWN_QUEUE)) {
          Queues.named(value);
        }
      }
      case "policy" -> BuiltInPolicy.named(value);
      case "capacity" -> checkWhole(value, 0, MOST_CAPACITY);
      case "workers" -> checkWhole(value, 1, MOST_WORKERS);
      case "work" -> checkWhole(value, 0, MOST_WORK);
      case "metrics" -> {
        if (!METRICS.contains(value)) {
          throw new IllegalArgumentException(
              "'" + value + "' is not one of " + String.join(", ", METRICS));
        }
      }
      case "waiting" -> checkWhole(value, 1, MOST_WAITING);
      case "gaps" -> checkWhole(value, 0, MOST_GAPS);
      case "distribution" -> Labelled.parse(Distribution.class, value);
      case "rate" -> checkWhole(value, 1, MOST_RATE);
      case "polls" -> checkWhole(value, 0, MOST_RATE);
      case "burst" -> checkWhole(value, 1, MOST_BURST);
      case "cpu", "block" -> checkWhole(value, 0, MOST_MICROS);
      case "sizing" -> Contender.check(value);
      case "pace" -> checkWhole(value, 25, 400);
      default -> {}
    }
  }

  private static void checkWhole(String value, int least, int most) {
    if (!value.matches("0|[1-9]\\d{0,8}")
        || Integer.parseInt(value) < least
        || Integer.parseInt(value) > most) {
      throw new IllegalArgumentException(
          "'%s' is not a whole number from %d to %d".formatted(value, least, most));
    }
  }
}
