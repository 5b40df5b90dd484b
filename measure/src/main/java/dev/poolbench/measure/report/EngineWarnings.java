package dev.poolbench.measure.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.RowMatcher;
import dev.poolbench.measure.model.Run;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Warns where a ratio is between scores that were measured in unlike ways. */
public final class EngineWarnings {
  private static final String WARNING = "Warning: ";
  private static final String WHY =
      ". The engine alone can change a score, so measure again with one --engine.";

  private enum Way {
    SHARED("in shared JVMs"),
    SLICES("in slices of fresh JVMs"),
    FORKS("in whole forks");

    private final String words;

    Way(String words) {
      this.words = words;
    }

    static Way of(Run run, RowKey key) {
      return run.isShared(key) ? SHARED : run.isSliced(key) ? SLICES : FORKS;
    }
  }

  /** A row, and how its measurements differ. */
  private record Unlike(RowKey row, String how) {}

  private EngineWarnings() {}

  static String used(Run run) {
    return run.primary().stream()
        .collect(groupingBy(row -> Way.of(run, row.key()), TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(way -> way.getKey().words + ": " + way.getValue())
        .collect(joining("; ", "Rows measured ", "."));
  }

  /** Throws {@link BadInputException} where {@link #warnings(Run, Run)} would warn. */
  public static void requireOneEngine(Run base, Run candidate) {
    List<String> found = warnings(base, candidate);
    if (!found.isEmpty()) {
      throw new BadInputException(found.get(0).substring(WARNING.length()));
    }
  }

  /** For two runs side by side. */
  public static List<String> warnings(Run base, Run candidate) {
    List<Run> runs = RowMatcher.aligned(base, candidate);
    List<Unlike> unlike = new ArrayList<>();
    for (Row row : runs.get(0).primary()) {
      Way before = Way.of(runs.get(0), row.key());
      Way after = Way.of(runs.get(1), row.key());
      if (runs.get(1).rows().containsKey(row.key()) && before != after) {
        unlike.add(
            new Unlike(
                row.key(), before.words + " in one run and " + after.words + " in the other"));
      }
    }
    return Stream.of(unlike, mixed(base), mixed(candidate))
        .flatMap(EngineWarnings::worded)
        .distinct()
        .toList();
  }

  /** For the contenders of one run, which may have been merged from several. */
  public static List<String> warnings(Run run, List<Ranking> rankings) {
    List<Unlike> unlike = new ArrayList<>();
    for (Ranking ranking : rankings) {
      List<Way> ways =
          ranking.entries().stream()
              .map(entry -> entry.row().key())
              // A derived row has no marks.
              .filter(run.rows()::containsKey)
              .map(key -> Way.of(run, key))
              .distinct()
              .sorted()
              .toList();
      if (ways.size() > 1) {
        unlike.add(
            new Unlike(
                ranking.conditions(),
                ways.get(0).words
                    + " for some contenders and "
                    + ways.get(1).words
                    + " for others"));
      }
    }
    return Stream.of(unlike, mixed(run)).flatMap(EngineWarnings::worded).toList();
  }

  /** Finds the rows of which only some repeated runs have a mark. */
  private static List<Unlike> mixed(Run run) {
    List<Unlike> unlike = new ArrayList<>();
    for (Row row : run.primary()) {
      Way way = Way.of(run, row.key());
      run.secondary(row.key(), way == Way.SHARED ? Run.SHARED : Run.SLICES)
          .filter(mark -> mark.samples().size() != row.samples().size())
          .ifPresent(
              mark ->
                  unlike.add(
                      new Unlike(
                          row.key(),
                          "%s in some files of %s and %s in others"
                              .formatted(
                                  way.words,
                                  run.name(),
                                  way == Way.SHARED ? "in fresh JVMs" : Way.FORKS.words))));
    }
    return unlike;
  }

  /** One warning for each way to differ. */
  private static Stream<String> worded(List<Unlike> all) {
    return all.stream()
        .collect(groupingBy(Unlike::how, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(
            rows ->
                WARNING
                    + rows.get(0).row()
                    + (rows.size() > 1 ? " and " + (rows.size() - 1) + " more were" : " was")
                    + " measured "
                    + rows.get(0).how()
                    + WHY);
  }
}
