package dev.poolbench.measure.report;

import dev.poolbench.measure.model.Counterparts;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.stats.Ranking;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Warns where a ratio is between a score from slices and one from whole forks. */
public final class Engines {
  private static final String WHY =
      ". Scores from unlike engines can differ by themselves; measure again with one --engine.";

  private Engines() {}

  static String used(Run run) {
    long sliced = run.primary().stream().filter(row -> run.isSliced(row.key())).count();
    return "Rows measured in slices: %d. In whole forks: %d."
        .formatted(sliced, run.primary().size() - sliced);
  }

  /** For two runs side by side. */
  public static List<String> warnings(Run base, Run candidate) {
    List<Run> runs = Counterparts.aligned(base, candidate);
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
                            // A derived row has no mark of its own.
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

  /** Of a row's repeated runs, only some have the mark. */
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
