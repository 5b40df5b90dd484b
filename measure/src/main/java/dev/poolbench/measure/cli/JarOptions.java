package dev.poolbench.measure.cli;

import static dev.poolbench.measure.model.BadInputException.require;
import static java.util.Objects.requireNonNullElse;

import dev.poolbench.measure.io.OutputFolder;
import dev.poolbench.measure.run.schedule.Budget;
import dev.poolbench.measure.run.schedule.MeasurementEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a gate measures two jars. */
final class JarOptions {
  private static final int USUAL_ROUNDS = 15;
  private static final Duration USUAL_TIME_FOR_A_ROW = Duration.ofMinutes(1);

  @Option(
      names = "--measure-all",
      description = "Also measures the rows whose code is identical in both jars.")
  boolean measuresAll;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description =
          "The number of rounds for each row. A round runs one JVM from each jar. With"
              + " --budget, this is an upper limit. By default a row is measured until it is"
              + " decided, or until it has had 15 rounds and the run has lasted a minute for"
              + " each row. With --engine forks the default is 15.")
  private @Nullable Integer rounds;

  @Mixin private EngineOptions measuring = new EngineOptions();

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "A new or empty folder for the results. Default: one under bench-runs.")
  @Nullable Path out;

  boolean isGiven() {
    return measuresAll
        || rounds != null
        || out != null
        || measuring.engine != null
        || measuring.budget != null;
  }

  void check() throws IOException {
    require(
        rounds == null || (rounds >= Budget.LEAST_ROUNDS && rounds <= EngineOptions.MOST_ROUNDS),
        "--rounds must be from 2 to " + EngineOptions.MOST_ROUNDS);
    require(
        engine() != MeasurementEngine.SHARED,
        "--engine shared is only for suites; a gate gives each row a fresh JVM");
    if (out != null) {
      OutputFolder.check(out);
    }
  }

  MeasurementEngine engine() {
    return requireNonNullElse(measuring.engine, MeasurementEngine.SLICES);
  }

  private boolean stopsWhenDecided() {
    return measuring.budget != null || (rounds == null && engine() == MeasurementEngine.SLICES);
  }

  int mostRounds() {
    return requireNonNullElse(
        rounds, stopsWhenDecided() ? EngineOptions.MOST_ROUNDS : USUAL_ROUNDS);
  }

  @Nullable Budget budget(Budget.Judge judge) {
    if (measuring.budget != null) {
      return Budget.of(measuring.budget, judge);
    }
    // However slow it is, an undecided row gets as many rounds as with whole forks.
    return stopsWhenDecided()
        ? new Budget(USUAL_TIME_FOR_A_ROW::multipliedBy, USUAL_ROUNDS, judge)
        : null;
  }
}
