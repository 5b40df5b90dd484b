package dev.poolbench.measure.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.compare.Contenders;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Run;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the contenders in one run are told apart and ranked. */
final class RankingOptions {
  @Option(
      names = "--by",
      split = ",",
      paramLabel = "PARAM",
      description =
          "The parameters that tell contenders apart, or 'benchmark'. Default: ${bundle:usualBy}.")
  private List<String> by = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "NAME",
      description =
          "The contender that the others are compared with. Default:" + " ${bundle:usualBaseline}.")
  private @Nullable String baseline;

  private final Contenders usual;

  RankingOptions(Contenders usual) {
    this.usual = usual;
  }

  boolean isGiven() {
    return !by.isEmpty() || baseline != null;
  }

  Contenders contendersIn(Run run) {
    Contenders contenders =
        new Contenders(
                usual.params(), requireNonNullElse(baseline, usual.baseline()), usual.component())
            .in(run, by);
    if (baseline != null && run.primary().stream().noneMatch(contenders::isBaseline)) {
      throw new BadInputException(
          "--baseline: %s has no contender '%s'; it has %s"
              .formatted(
                  run.name(),
                  baseline,
                  run.primary().stream()
                      .map(row -> contenders.nameOf(row.key()))
                      .distinct()
                      .collect(joining(", "))));
    }
    return contenders;
  }
}
