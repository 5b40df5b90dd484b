package dev.poolbench.measure.cli;

import dev.poolbench.measure.run.schedule.MeasurementEngine;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How JVMs share the machine, and for how long. */
public final class EngineOptions {
  /** Result files are numbered in three digits, which limits the rounds that a budget can give. */
  public static final int MOST_ROUNDS = 999;

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description =
          "slices: JVMs live side by side and take short turns, which takes the machine's drift out. forks: one whole JVM after another. Default: slices, with forks for each row that needs them.")
  public @Nullable MeasurementEngine engine;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      converter = TimeConverter.UpToADay.class,
      description =
          "Such as 90s, 5m or 1h, for the whole run, and at most a day. Rounds go to the rows that are still undecided, until all are decided or the time is up.")
  public @Nullable Duration budget;
}
