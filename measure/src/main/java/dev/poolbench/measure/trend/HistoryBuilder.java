package dev.poolbench.measure.trend;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.RowMatcher;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.trend.Series.Point;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Keeps only the scores of each run as it is read, and orders the runs at the end. */
final class HistoryBuilder {
  /** Matching other spellings takes a pass over all rows for each run. */
  private static final int MOST_ROWS = 20_000;

  private static final double SHARE_FOR_ZERO = 1e-4;

  private final List<History.StoredRun> runs = new ArrayList<>();
  private final Map<Integer, Instant> times = new HashMap<>();
  private final Map<RowKey, Row> firstSeen = new LinkedHashMap<>();
  private final Map<RowKey, List<Point>> points = new HashMap<>();
  private final Map<RowKey, List<Double>> rounding = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();

  private final List<Unreadable> unreadable = new ArrayList<>();
  private final UnaryOperator<RowKey> withDefaults;

  /** A file or folder that gave no run. So many runs come before it by name. */
  private record Unreadable(String name, Optional<Instant> time, int runsBefore, String cause) {}

  HistoryBuilder(UnaryOperator<RowKey> withDefaults) {
    this.withDefaults = withDefaults;
  }

  void warn(String text) {
    warnings.add("Warning: " + text);
  }

  void leaveOut(String name, Optional<Instant> time, String cause) {
    unreadable.add(new Unreadable(name, time, runs.size(), cause));
    warn("left out " + cause);
  }

  /** Without a time, only a name like those of the runs tells a run from a README or a page. */
  private boolean isNewestRun(Unreadable left) {
    if (left.time().isPresent() && !times.isEmpty()) {
      return times.values().stream().noneMatch(left.time().get()::isBefore);
    }
    return left.runsBefore() == runs.size()
        && runs.stream().anyMatch(run -> shapeOf(run.name()).equals(shapeOf(left.name())));
  }

  /** A name without its numbers, dates and hashes. */
  private static String shapeOf(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[a-f]*+\\d\\p{XDigit}*+", "#");
  }

  /** Runs that have no recorded time keep the order of these calls. */
  void add(String name, Run run) {
    Map<RowKey, Row> primary = new LinkedHashMap<>();
    run.withKeys(withDefaults).primary().forEach(row -> primary.put(row.key(), row));
    Run spelled = new Run(run.name(), primary, List.of());
    if (!firstSeen.keySet().containsAll(primary.keySet())) {
      spelled = RowMatcher.spelledAs(new Run("earlier runs", firstSeen, List.of()), spelled);
    }
    spelled.rows().values().forEach(row -> addScore(run, row));
    Environment environment =
        run.environments().stream().findFirst().orElse(new Environment(Map.of()));
    timeOf(run, environment).ifPresent(time -> times.put(runs.size(), time));
    runs.add(new History.StoredRun(name, environment));
  }

  void checkSize() {
    BadInputException.require(
        firstSeen.size() <= MOST_ROWS,
        "the runs have more than the limit of " + MOST_ROWS + " different rows");
  }

  private void addScore(Run run, Row row) {
    Row first = firstSeen.getOrDefault(row.key(), row);
    // A rate of zero has no logarithm, but is the worst slowdown of all.
    boolean stopped = row.score() == 0 && row.unit().higherIsBetter() && first.score() > 0;
    if ((row.score() <= 0 && !stopped) || !row.unit().convertsTo(first.unit())) {
      warn(
          "%s: left out %s, whose score is %s %s"
              .formatted(run.name(), row.key(), row.score(), row.unit()));
      return;
    }
    firstSeen.putIfAbsent(row.key(), row);
    points
        .computeIfAbsent(row.key(), any -> new ArrayList<>())
        .add(
            new Point(
                runs.size(),
                stopped ? first.score() * SHARE_FOR_ZERO : row.in(first.unit()).score()));
    rounding
        .computeIfAbsent(row.key(), any -> new ArrayList<>())
        .add(stopped ? 0 : row.rounding() / row.score());
  }

  private Optional<Instant> timeOf(Run run, Environment environment) {
    try {
      return Optional.ofNullable(environment.facts().get(Environment.STARTED)).map(Instant::parse);
    } catch (DateTimeParseException e) {
      warn(
          "%s: '%s' is not a time such as 2026-03-01T12:00:00Z"
              .formatted(run.name(), e.getParsedString()));
      return Optional.empty();
    }
  }

  History build(String name) {
    if (runs.isEmpty()) {
      throw new BadInputException(
          name + ": no runs could be read" + (warnings.isEmpty() ? "" : ". " + warnings.get(0)));
    }
    for (Unreadable left : unreadable) {
      BadInputException.require(
          !isNewestRun(left), "the newest run cannot be read: " + left.cause());
    }
    if (!times.isEmpty() && times.size() < runs.size()) {
      warn(
          "%d of %d runs have no recorded time, and stand where their names put them."
              .formatted(runs.size() - times.size(), runs.size()));
    }
    // The runs that have times are sorted among the places that their names gave them.
    Iterator<Integer> byTime =
        times.keySet().stream().sorted().sorted(comparing(times::get)).iterator();
    List<Integer> order =
        IntStream.range(0, runs.size())
            .mapToObj(i -> times.containsKey(i) ? byTime.next() : Integer.valueOf(i))
            .toList();
    int[] placeOf = new int[runs.size()];
    IntStream.range(0, placeOf.length).forEach(place -> placeOf[order.get(place)] = place);
    return new History(
        name,
        order.stream().map(runs::get).toList(),
        firstSeen.values().stream().map(row -> seriesOf(row, placeOf)).toList(),
        warnings);
  }

  private Series seriesOf(Row first, int[] placeOf) {
    List<Double> roundings =
        rounding.getOrDefault(first.key(), List.of(0.0)).stream().sorted().toList();
    return new Series(
        first.key(),
        first.unit(),
        points.getOrDefault(first.key(), List.of()).stream()
            .map(point -> new Point(placeOf[point.run()], point.score()))
            .sorted(comparingInt(Point::run))
            .toList(),
        roundings.get(roundings.size() / 2));
  }
}
