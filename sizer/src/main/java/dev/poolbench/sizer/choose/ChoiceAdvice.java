package dev.poolbench.sizer.choose;

import java.util.List;
import java.util.Optional;

/**
 * The whole answer of {@code choose}, which each output format presents.
 *
 * @param ranked empty if no pool could meet the target, so that none was tried
 * @param answer one paragraph
 * @param notes what was measured, found and assumed, a sentence each
 */
public record ChoiceAdvice(List<Standing> ranked, String answer, List<String> notes) {
  /** The first, if it meets the target. */
  public Optional<Standing> advised() {
    return ranked.stream().findFirst().filter(Standing::meetsTarget);
  }
}
