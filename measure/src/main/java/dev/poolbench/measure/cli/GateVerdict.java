package dev.poolbench.measure.cli;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.ToleranceRules;
import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.report.ChangeTable;
import dev.poolbench.measure.report.Format;
import dev.poolbench.measure.run.schedule.RunSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Which rows fail a gate, and how the gate says so. */
final class GateVerdict {
  @Option(
      names = "--allow-missing",
      description = "Passes even if the candidate lacks some of the base's rows.")
  private boolean allowMissing;

  @Option(names = "--strict", description = "Fails on inconclusive rows too.")
  private boolean strict;

  /**
   * Prints the table and the outcome, and returns the exit code.
   *
   * @param broken whether a benchmark failed in the candidate jar
   */
  int announce(
      List<Change> changes,
      RunSummary run,
      boolean broken,
      ToleranceRules rules,
      OutputOptions output)
      throws IOException {
    List<String> notes = new ArrayList<>(run.notes());
    boolean failed = broken;
    for (Change change : changes.stream().filter(it -> fails(it.verdict())).toList()) {
      if (rules.isOff(change.row().key())) {
        notes.add(
            "%s is %s, but its tolerance is off."
                .formatted(change.row().key(), change.verdict().label()));
      } else {
        failed = true;
      }
    }
    long undecided = changes.stream().filter(it -> it.verdict() == Verdict.INCONCLUSIVE).count();
    notes.add(
        "The gate %s%s."
            .formatted(
                failed ? "failed" : "passed",
                undecided == 0
                    ? ""
                    : ", with %d of %d rows undecided".formatted(undecided, changes.size())));
    output.print(
        changes.isEmpty() && output.format.isForPeople()
            ? ""
            : ChangeTable.render(changes, output.format, run.timeForARound()),
        rules.warnings(changes),
        notes);
    if (!output.showsNotesOnConsole()) {
      notes.forEach(note -> System.err.print(Format.TABLE.paragraph(note)));
    }
    return failed ? ExitCode.FINDING : ExitCode.SUCCESS;
  }

  private boolean fails(Verdict verdict) {
    return verdict == Verdict.SLOWER
        || (verdict == Verdict.MISSING && !allowMissing)
        || (verdict == Verdict.INCONCLUSIVE && strict);
  }
}
