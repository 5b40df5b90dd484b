package dev.poolbench.measure.report;

import java.util.List;

/**
 * What to choose for one kind of work, in plain words.
 *
 * @param reasons sentences that give the lead, the ties and the costs
 */
public record Recommendation(String work, String choice, List<String> reasons) {
  @Override
  public String toString() {
    return work + ". " + choice + " " + String.join(" ", reasons);
  }
}
