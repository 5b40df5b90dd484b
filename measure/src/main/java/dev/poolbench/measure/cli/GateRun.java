package dev.poolbench.measure.cli;

import dev.poolbench.measure.compare.ReferenceRows;
import dev.poolbench.measure.gate.BaseWorkTree;
import dev.poolbench.measure.gate.GateInspector;
import dev.poolbench.measure.gate.GateResults;
import dev.poolbench.measure.io.ExplanationFiles;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.report.Conventions;
import dev.poolbench.measure.run.launch.FailureLog;
import dev.poolbench.measure.run.launch.JarLauncher;
import dev.poolbench.measure.run.launch.JmhFlags;
import dev.poolbench.measure.run.schedule.Plan;
import dev.poolbench.measure.run.schedule.RunSettings;
import dev.poolbench.measure.run.schedule.RunSummary;
import dev.poolbench.measure.run.schedule.Scheduler;
import dev.poolbench.measure.run.store.GateFolder;
import dev.poolbench.measure.run.store.Machine;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Measures the two jars of a gate. */
final class GateRun {
  final GateResults results;
  private final JarOptions options;
  private final ComparisonOptions comparing;
  private final Conventions conventions;
  private final JmhFlags flags;

  GateRun(
      List<Path> jars,
      JmhFlags flags,
      JarOptions options,
      ComparisonOptions comparing,
      Conventions conventions)
      throws IOException {
    this.options = options;
    this.comparing = comparing;
    this.conventions = conventions;
    this.flags = comparing.judgesAllocation() ? flags.measuringAllocation() : flags;
    Side base = new Side(GateFolder.BASE, jars.get(0));
    Side candidate = new Side(GateFolder.CANDIDATE, jars.get(1));
    results =
        new GateResults(
            new GateFolder(
                options.out,
                List.of(base, candidate),
                Machine.describe(this.flags.words(), options.mostRounds())),
            base,
            candidate,
            conventions.withDefaults(),
            comparing.rules(),
            comparing.tolerances(/* allSecondary= */ false),
            comparing.reference());
  }

  /** For jars that were built from the user's repository. */
  void builtFrom(BaseWorkTree tree) throws IOException, InterruptedException {
    GateFolder folder = results.folder();
    folder.recordCommit(results.base(), tree.commit());
    folder.recordCommit(results.candidate(), tree.candidateCommit());
    if (options.out == null) {
      // A folder that the user did not ask for must not show in their git status.
      Files.writeString(folder.folder().resolve(".gitignore"), "*\n");
    }
  }

  RunSummary run() throws IOException, InterruptedException {
    GateFolder folder = results.folder();
    UnaryOperator<RowKey> withDefaults = results.withDefaults();
    ReferenceRows reference = results.reference();
    PrintStream progress = System.err;
    RunSummary outcome;
    try (GateInspector inspector =
        new GateInspector(
            results,
            options.measuresAll,
            comparing.judgesLatency() ? conventions::isLatency : null,
            progress)) {
      outcome =
          Scheduler.run(
              new Plan(
                  List.of(results.base().allRows(), results.candidate().allRows()),
                  options.mostRounds(),
                  /* failFast= */ false),
              RunSettings.forJars(
                  options.engine(),
                  options.budget(results::undecided),
                  reference == null
                      ? withDefaults
                      : row -> reference.conditionsOf(withDefaults.apply(row))),
              new JarLauncher(flags, folder.folder(), folder::logOf),
              folder,
              progress,
              inspector);
    }
    progress.println("Results are in " + folder.folder());
    List<String> notes = new ArrayList<>();
    new ExplanationFiles(folder.folder()).read().forEach(why -> notes.addAll(why.lines()));
    notes.addAll(outcome.notes());
    // The base's failures are noted too, since their rows would otherwise pass as new.
    outcome.failures().forEach((rows, cause) -> notes.add(FailureLog.line(rows, cause)));
    return new RunSummary(
        outcome.failures(), notes, results.asListed().andThen(outcome.timeForARound()));
  }
}
