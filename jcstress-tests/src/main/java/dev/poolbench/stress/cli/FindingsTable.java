package dev.poolbench.stress.cli;

import static java.util.stream.Collectors.joining;

import dev.poolbench.stress.run.Finding;
import dev.poolbench.stress.run.Finding.Verdict;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Prints one executor's findings: a line for each test, then what there is to act on. */
final class FindingsTable {
  private FindingsTable() {}

  /** Returns whether there was a violation. */
  static boolean print(String subject, List<Finding> findings, UnaryOperator<String> rerun) {
    int width = findings.stream().mapToInt(finding -> finding.test().length()).max().orElse(1);
    System.out.println(subject);
    for (Finding finding : findings) {
      String line =
          ("  %-14s  %-" + width + "s  %s")
              .formatted(
                  finding.verdict(),
                  finding.test(),
                  isBreach(finding) ? "see below" : finding.evidence());
      System.out.println(line);
    }
    for (Finding finding : findings.stream().filter(FindingsTable::isBreach).toList()) {
      System.out.printf(
          "%n%s %s%n  Rule:  %s%n  Seen:  %s%n  Rerun: %s%n",
          finding.verdict().name(),
          finding.test()
              + (finding.verdict() == Verdict.NOTE ? " (the JDK's pool breaks this rule too)" : ""),
          finding.rule(),
          finding.evidence(),
          rerun.apply(finding.test()));
    }
    System.out.printf(
        "%n%s: %s%n%n",
        subject,
        Stream.of(Verdict.values())
            .map(verdict -> verdict + " " + count(findings, verdict))
            .collect(joining(", ")));
    return count(findings, Verdict.VIOLATION) > 0;
  }

  private static boolean isBreach(Finding finding) {
    return finding.verdict() == Verdict.VIOLATION || finding.verdict() == Verdict.NOTE;
  }

  private static long count(List<Finding> findings, Verdict verdict) {
    return findings.stream().filter(finding -> finding.verdict() == verdict).count();
  }
}
