package dev.poolbench.stress.cli;

import static java.util.stream.Collectors.joining;

import dev.poolbench.stress.run.CheckFinding;
import dev.poolbench.stress.run.CheckFinding.Verdict;
import dev.poolbench.stress.run.ClassOrigin;
import dev.poolbench.stress.run.RaceRunner;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prints one candidate's findings: a line for each test, then what there is to act on. */
final class FindingsTable {
  private FindingsTable() {}

  static void print(
      String title,
      ClassOrigin origin,
      List<CheckFinding> findings,
      Function<CheckFinding, String> rerun) {
    int width = findings.stream().mapToInt(finding -> finding.test().length()).max().orElse(1);
    System.out.println(title);
    origin.lines().forEach(line -> System.out.println("  " + line));
    for (CheckFinding finding : findings) {
      String brief =
          isBreach(finding) ? "see below" : finding.evidence().lines().findFirst().orElse("");
      System.out.printf(
          "  %-14s  %-" + width + "s  %s%n", finding.verdict(), finding.test(), brief);
    }
    for (CheckFinding finding : findings.stream().filter(FindingsTable::isBreach).toList()) {
      System.out.printf(
          "%n%s %s%n  Rule:  %s%n  Seen:  %s%n  Rerun: %s%n",
          finding.verdict().name(),
          finding.test()
              + (finding.verdict() == Verdict.NOTE ? " (the JDK breaks this rule too)" : ""),
          finding.rule(),
          finding.evidence().strip().replace("\n", "\n         "),
          finding.test().equals(RaceRunner.HARNESS) ? "the same command" : rerun.apply(finding));
    }
    System.out.printf(
        "%n%s: %s%n%n",
        title,
        Stream.of(Verdict.values())
            .filter(verdict -> verdict != Verdict.ACCEPTED || count(findings, verdict) > 0)
            .map(verdict -> verdict + " " + count(findings, verdict))
            .collect(joining(", ")));
  }

  private static boolean isBreach(CheckFinding finding) {
    return finding.verdict() == Verdict.VIOLATION || finding.verdict() == Verdict.NOTE;
  }

  private static long count(List<CheckFinding> findings, Verdict verdict) {
    return findings.stream().filter(finding -> finding.verdict() == verdict).count();
  }
}
