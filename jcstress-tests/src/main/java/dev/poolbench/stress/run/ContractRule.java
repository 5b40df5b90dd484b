package dev.poolbench.stress.run;

import java.util.List;
import java.util.Set;

/**
 * A contract scenario, ready to be played on one candidate.
 *
 * @param binding false if to break it is only a note
 */
public record ContractRule(
    String name, String text, Set<? extends Enum<?>> needs, boolean binding, List<Play> plays) {
  /** Throws {@link AssertionError} if the rule is broken. */
  public interface Steps {
    void run() throws InterruptedException;
  }

  /** One way to play it, and the words that tell it from the others in a finding. */
  public record Play(String setting, Steps steps) {}
}
