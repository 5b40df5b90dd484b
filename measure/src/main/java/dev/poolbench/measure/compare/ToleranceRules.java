package dev.poolbench.measure.compare;

import dev.poolbench.measure.model.RowKey;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/**
 * The tolerances that a user has given for scores: a usual one, and others for some rows.
 *
 * @param rules of those that match a row, the last counts
 */
public record ToleranceRules(double usual, List<Rule> rules) {
  public static final ToleranceRules DEFAULT = new ToleranceRules(Tolerances.USUAL, List.of());

  /**
   * A tolerance for the rows that match.
   *
   * @param share empty if the rows are only reported, and never fail
   */
  public record Rule(Pattern pattern, OptionalDouble share) {
    /** The name is also tried alone, so that {@code $} can mark its end. */
    boolean matches(RowKey key) {
      return pattern.matcher(key.benchmark()).find()
          || pattern.matcher(key.fullName() + " " + key.conditions()).find();
    }
  }

  /** For the primary rows alone. */
  public Tolerances forScores() {
    return applyTo(Tolerances.of(usual));
  }

  /** A rule replaces a score's tolerance, but can only loosen that of a secondary row. */
  public Tolerances applyTo(Tolerances others) {
    return row -> {
      OptionalDouble own = others.forRow(row);
      OptionalDouble ruled = ruleFor(row.key()).map(Rule::share).orElse(OptionalDouble.empty());
      if (own.isEmpty() || ruled.isEmpty()) {
        return own;
      }
      return row.key().isPrimary() || ruled.getAsDouble() > own.getAsDouble() ? ruled : own;
    };
  }

  public boolean isOff(RowKey key) {
    return ruleFor(key).filter(rule -> rule.share().isEmpty()).isPresent();
  }

  private Optional<Rule> ruleFor(RowKey key) {
    return rules.stream().filter(rule -> rule.matches(key)).reduce((earlier, later) -> later);
  }

  /** Names the patterns that match no row. That is no error, since a run may be narrowed. */
  public List<String> warnings(List<Change> changes) {
    return rules.stream()
        .filter(rule -> changes.stream().noneMatch(change -> rule.matches(change.row().key())))
        .map(rule -> "Warning: the tolerance for '" + rule.pattern() + "' matches no row.")
        .toList();
  }
}
