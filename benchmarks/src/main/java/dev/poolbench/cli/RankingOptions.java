package dev.poolbench.cli;

import static dev.poolbench.advice.PoolResults.CONTENDERS;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.stats.Contenders;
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
          "The parameters that tell contenders apart, or 'benchmark'. Default: pool,queue if there are such, or else a guess.")
  private List<String> by = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "NAME",
      description = "The contender that ratios refer to. Default: jdk, or else the best.")
  private @Nullable String baseline;

  boolean isGiven() {
    return !by.isEmpty() || baseline != null;
  }

  Contenders contendersIn(Run run) {
    Contenders contenders =
        new Contenders(
                CONTENDERS.params(),
                requireNonNullElse(baseline, CONTENDERS.baseline()),
                CONTENDERS.component())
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
