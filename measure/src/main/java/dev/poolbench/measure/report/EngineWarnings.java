package dev.poolbench.measure.report;

import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.RowMatcher;
import dev.poolbench.measure.model.Run;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Warns where a ratio is between a score from slices and one from whole forks. */
public final class EngineWarnings {
  private static final String WHY =
      ". Scores from unlike engines can differ by themselves; measure again with one --engine.";

  private EngineWarnings() {}

  static String used(Run run) {
    long sliced = run.primary().stream().filter(row -> run.isSliced(row.key())).count();
    return "Rows measured in slices: %d. In whole forks: %d."
        .formatted(sliced, run.primary().size() - sliced);
  }

  /** For two runs side by side. */
  public static List<String> warnings(Run base, Run candidate) {
    List<Run> runs = RowMatcher.aligned(base, candidate);
    List<RowKey> unlike =
        runs.get(0).primary().stream()
            .map(Row::key)
            .filter(runs.get(1).rows()::containsKey)
            .filter(key -> runs.get(0).isSliced(key) != runs.get(1).isSliced(key))
            .toList();
    return Stream.of(
            warning(unlike, "in slices in one run and in whole forks in the other"),
            mixed(base),
            mixed(candidate))
        .flatMap(Optional::stream)
        .distinct()
        .toList();
  }

  /** For the contenders of one run, which may have been merged from several. */
  public static List<String> warnings(Run run, List<Ranking> rankings) {
    List<RowKey> unlike =
        rankings.stream()
            .filter(
                ranking ->
                    ranking.entries().stream()
                            .map(entry -> entry.row().key())
                            // A derived row has no count of slices.
                            .filter(run.rows()::containsKey)
                            .map(run::isSliced)
                            .distinct()
                            .count()
                        > 1)
            .map(Ranking::conditions)
            .toList();
    return Stream.of(
            warning(unlike, "in slices for some contenders and in whole forks for others"),
            mixed(run))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Finds the rows of which only some repeated runs were sliced. */
  private static Optional<String> mixed(Run run) {
    List<RowKey> unlike =
        run.primary().stream()
            .filter(
                row ->
                    run.secondary(row.key(), Run.SLICES)
                        .filter(mark -> mark.samples().size() != row.samples().size())
                        .isPresent())
            .map(Row::key)
            .toList();
    return warning(
        unlike, "in slices in some files of " + run.name() + " and in whole forks in others");
  }

  private static Optional<String> warning(List<RowKey> rows, String how) {
    String more = rows.size() > 1 ? " and " + (rows.size() - 1) + " more were" : " was";
    return rows.stream()
        .findFirst()
        .map(row -> "Warning: " + row + more + " measured " + how + WHY);
  }
}
