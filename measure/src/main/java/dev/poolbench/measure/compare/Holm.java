package dev.poolbench.measure.compare;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Holm's step-down correction, which bounds the chance of any false finding among many tests. */
final class Holm {
  static final double ALPHA = 0.05;

  private Holm() {}

  /** The indexes of the p-values that are significant. */
  static BitSet significant(double[] pValues) {
    List<Integer> ascending =
        IntStream.range(0, pValues.length)
            .filter(i -> pValues[i] <= ALPHA)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> pValues[i]))
            .toList();
    BitSet significant = new BitSet();
    int remaining = pValues.length;
    for (int i : ascending) {
      if (pValues[i] > ALPHA / remaining--) {
        break;
      }
      significant.set(i);
    }
    return significant;
  }
}
