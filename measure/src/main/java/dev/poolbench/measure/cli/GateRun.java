package dev.poolbench.measure.cli;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.ReferenceRows;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.JarLauncher;
import dev.poolbench.measure.run.launch.JmhFlags;
import dev.poolbench.measure.run.schedule.Budget;
import dev.poolbench.measure.run.schedule.MeasurementEngine;
import dev.poolbench.measure.run.schedule.Plan;
import dev.poolbench.measure.run.schedule.RunSettings;
import dev.poolbench.measure.run.schedule.RunSummary;
import dev.poolbench.measure.run.schedule.Scheduler;
import dev.poolbench.measure.run.store.GateFolder;
import dev.poolbench.measure.run.store.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Measures the two jars of a gate, for a fixed number of rounds or until each row is decided. */
final class GateRun {
  static final String BASE = "base";
  static final String CANDIDATE = "candidate";

  private static final int USUAL_ROUNDS = 15;
  private static final Duration USUAL_TIME_FOR_A_ROW = Duration.ofMinutes(1);

  /** A row that looks this many times as bad as the base gets more rounds, even over the budget. */
  private static final double SUSPECT_FACTOR = 1.5;

  final Side base;
  final Side candidate;

  private final ComparisonOptions comparing;
  private final UnaryOperator<RowKey> withDefaults;
  private final Plan plan;
  private final RunSettings settings;
  private final GateFolder folder;
  private final JarLauncher launcher;

  GateRun(
      List<Path> jars,
      List<String> jmhArguments,
      @Nullable Integer rounds,
      EngineOptions measuring,
      ComparisonOptions comparing,
      UnaryOperator<RowKey> withDefaults,
      @Nullable Path out)
      throws IOException {
    this.comparing = comparing;
    this.withDefaults = withDefaults;
    base = new Side(BASE, jars.get(0));
    candidate = new Side(CANDIDATE, jars.get(1));
    MeasurementEngine engine = requireNonNullElse(measuring.engine, MeasurementEngine.SLICES);
    if (engine == MeasurementEngine.SHARED) {
      throw new BadInputException(
          "--engine shared is only for suites; a gate gives each row a fresh JVM");
    }
    Budget budget = null;
    if (measuring.budget != null) {
      budget = Budget.of(measuring.budget, this::undecided);
    } else if (rounds == null && engine == MeasurementEngine.SLICES) {
      // However slow it is, an undecided row gets as many rounds as with whole forks.
      budget = new Budget(USUAL_TIME_FOR_A_ROW::multipliedBy, USUAL_ROUNDS, this::undecided);
    }
    int most =
        requireNonNullElse(rounds, budget == null ? USUAL_ROUNDS : EngineOptions.MOST_ROUNDS);
    plan = new Plan(List.of(base.allRows(), candidate.allRows()), most, /* failFast= */ false);
    ReferenceRows reference = comparing.reference();
    settings =
        RunSettings.forJars(
            engine,
            budget,
            reference == null
                ? withDefaults
                : row -> reference.conditionsOf(withDefaults.apply(row)));
    JmhFlags flags = JarLauncher.flagsOf(jmhArguments);
    folder = new GateFolder(out, List.of(base, candidate), Machine.describe(jmhArguments, most));
    launcher = new JarLauncher(flags, folder.folder(), folder::logOf);
  }

  RunSummary run() throws IOException, InterruptedException {
    RunSummary outcome = Scheduler.run(plan, settings, launcher, folder, System.err);
    System.err.println("Results are in " + folder.folder());
    UnaryOperator<RowKey> asListed = asListed();
    return new RunSummary(
        outcome.failures(), outcome.notes(), asListed.andThen(outcome.timeForARound()));
  }

  /** The scheduler knows a row only as its jar lists it, which may be without the defaults. */
  private UnaryOperator<RowKey> asListed() throws IOException {
    Map<RowKey, RowKey> listed = new HashMap<>();
    folder
        .read(base)
        .primary()
        .forEach(row -> listed.put(withDefaults.apply(row.key()), row.key()));
    return key -> listed.getOrDefault(key.withMetric(""), key).withMetric(key.metric());
  }

  Run results(Side side) throws IOException {
    return folder.read(side).withKeys(withDefaults);
  }

  private List<Budget.Undecided> undecided() throws IOException {
    try {
      UnaryOperator<RowKey> asListed = asListed();
      return comparing.compare(results(base), results(candidate), false).stream()
          .filter(Change::isUndecided)
          .map(
              change ->
                  new Budget.Undecided(
                      asListed.apply(change.row().key()), change.looksWorseBy(SUSPECT_FACTOR)))
          .toList();
    } catch (BadInputException e) {
      // More rounds would not help, and the final comparison names the cause.
      return List.of();
    }
  }
}
