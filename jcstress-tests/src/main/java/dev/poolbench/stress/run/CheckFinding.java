package dev.poolbench.stress.run;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * What one test said of one executor or queue.
 *
 * @param rule the rule in plain words
 * @param evidence what was seen and how often, or why the test does not apply
 * @param finished false if the test's fork died or was skipped, so that anything may hide behind it
 */
public record CheckFinding(
    String test, Verdict verdict, String rule, String evidence, boolean finished) {
  /** How a test ended. */
  public enum Verdict {
    PASS,
    /** Breaks a rule that the JDK's own class breaks too. */
    NOTE,
    VIOLATION,
    NOT_APPLICABLE,
    /** Breaks a rule that the user has recorded as a known difference. */
    ACCEPTED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  public CheckFinding(String test, Verdict verdict, String rule, String evidence) {
    this(test, verdict, rule, evidence, /* finished= */ true);
  }

  static CheckFinding unfinished(String test, String rule, String evidence) {
    return new CheckFinding(test, Verdict.VIOLATION, rule, evidence, /* finished= */ false);
  }

  /** The finding for a test that needs more than the candidate has, if it does. */
  static Optional<CheckFinding> ifLacking(
      String test, String rule, Set<? extends Enum<?>> needs, Candidate candidate) {
    String lacking =
        needs.stream()
            .filter(need -> !candidate.features().contains(need))
            .sorted()
            .map(Enum::name)
            .collect(joining(", "));
    return lacking.isEmpty()
        ? Optional.empty()
        : Optional.of(new CheckFinding(test, Verdict.NOT_APPLICABLE, rule, "needs " + lacking));
  }
}
