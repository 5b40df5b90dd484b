package dev.poolbench.stress.run;

import static java.util.stream.Collectors.joining;

import dev.poolbench.testkit.Feature;
import dev.poolbench.testkit.PoolFactory;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * What one test said of one executor.
 *
 * @param rule the rule in plain words
 * @param evidence what was seen and how often, or why the test does not apply
 */
public record Finding(String test, Verdict verdict, String rule, String evidence) {
  /** How a test ended. */
  public enum Verdict {
    PASS,
    /** Breaks a rule that the JDK's pool breaks too. */
    NOTE,
    VIOLATION,
    NOT_APPLICABLE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** The finding for a test that needs more than the executor has, if it does. */
  static Optional<Finding> ifLacking(
      String test, String rule, Set<Feature> needs, PoolFactory pool) {
    String lacking =
        needs.stream()
            .filter(need -> !pool.features().contains(need))
            .sorted()
            .map(Feature::name)
            .collect(joining(", "));
    return lacking.isEmpty()
        ? Optional.empty()
        : Optional.of(new Finding(test, Verdict.NOT_APPLICABLE, rule, "needs " + lacking));
  }
}
