package dev.poolbench.sizer.trace;

import dev.poolbench.measure.model.TimeUnits;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column of a trace, as its header names it: {@code duration_ms}, {@code Duration (µs)}. */
record CsvColumn(int index, String name) {
  /** Finds the words in {@code durationms}, and takes the s of {@code durations} for a plural. */
  private static final Pattern RUN_TOGETHER =
      Pattern.compile("(arrival|timestamp|offset|duration|elapsed|cpu|kind|time)(s\\b)?");

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}%]+");
  private static final int MOST_WORDS = 6;
  private static final Set<String> OTHER_MEANINGS =
      Set.of(
          "inter",
          "gap",
          "rate",
          "end",
          "ended",
          "finish",
          "finished",
          "queue",
          "queued",
          "wait",
          "cpu",
          "percent",
          "pct",
          "%",
          "id",
          "load",
          "count");
  private static final Set<String> FILLERS = Set.of("time", "task", "in", "at", "utc", "epoch");

  /**
   * The columns that have the first of these words that any has, and a plain one before any that
   * says more. More than one is ambiguous.
   */
  static List<CsvColumn> named(List<String> header, List<String> words) {
    List<CsvColumn> all = allOf(header).toList();
    return Stream.<BiPredicate<CsvColumn, String>>of(CsvColumn::saysOnly, CsvColumn::couldMean)
        .flatMap(
            fits ->
                words.stream()
                    .map(word -> all.stream().filter(column -> fits.test(column, word)).toList()))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static Stream<CsvColumn> allOf(List<String> header) {
    return IntStream.range(0, header.size())
        .mapToObj(index -> new CsvColumn(index, header.get(index)));
  }

  /** In any letter case. */
  static Optional<CsvColumn> exactly(List<String> header, String name) {
    return allOf(header).filter(column -> column.name.equalsIgnoreCase(name)).findFirst();
  }

  /** The columns that say when a task ended, and nothing else. */
  static List<CsvColumn> ends(List<String> header) {
    return allOf(header)
        .filter(
            column ->
                Stream.of("end", "ended", "finish", "finished")
                    .anyMatch(word -> column.withoutTimestamp().saysOnly(word)))
        .toList();
  }

  private CsvColumn withoutTimestamp() {
    return new CsvColumn(index, name.replaceAll("(?i)timestamp", " "));
  }

  private boolean couldMean(String word) {
    return words().contains(word)
        && words().stream().allMatch(it -> it.equals(word) || !OTHER_MEANINGS.contains(it));
  }

  private List<String> words() {
    String spaced = RUN_TOGETHER.matcher(name.toLowerCase(Locale.ROOT)).replaceAll(" $1 ");
    return BETWEEN_WORDS.splitAsStream(spaced).filter(word -> !word.isEmpty()).toList();
  }

  boolean isTerse() {
    return words().size() <= MOST_WORDS;
  }

  boolean saysOnly(String word) {
    return words().contains(word)
        && words().stream().allMatch(it -> it.equals(word) || FILLERS.contains(it) || isUnit(it));
  }

  /** Null if the header has no unit. */
  @Nullable Double nanosPerUnit() {
    return words().stream()
        .filter(CsvColumn::isUnit)
        .reduce((earlier, later) -> later)
        .map(TimeUnits::nanosIn)
        .orElse(null);
  }

  /** A column such as {@code start_day} holds a date, not a number of days. */
  private static boolean isUnit(String word) {
    return !word.equals("day") && TimeUnits.nanosIn(word) != null;
  }
}
