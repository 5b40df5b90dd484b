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
          "How the JVMs run. With slices, each row gets a fresh JVM, and the JVMs take"
              + " short turns, so that a noisy machine slows them alike. With shared, they also"
              + " take turns, but one JVM runs all of a contender's rows; a gate cannot use it."
              + " With forks, each JVM runs to its end, as in plain JMH. Default: shared for a"
              + " suite, and otherwise slices. A row that cannot take turns runs in whole"
              + " forks.")
  public @Nullable MeasurementEngine engine;

  @Option(
      names = "--budget",
      paramLabel = "TIME",
      converter = TimeConverter.UpToADay.class,
      description =
          "The time for the whole run, such as 90s, 5m or 1h, and at most a day. Rounds"
              + " go to the rows that are still undecided, until all are decided or the time is"
              + " up.")
  public @Nullable Duration budget;
}
