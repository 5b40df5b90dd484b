package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Unit;
import java.util.stream.IntStream;

/**
 * Joins slices into the score that one long iteration would have had: all the operations over all
 * the time. A plain mean would hide a long pause from a rate, since it lands in a single slice, and
 * would magnify a short one in a time per operation.
 */
final class SliceWeights {
  private final double[] operations;
  private final double[] times;

  /** The scores are the primary ones, from which each slice's real length follows. */
  SliceWeights(double[] operations, double[] scores, Unit unit) {
    this.operations = operations;
    times =
        IntStream.range(0, scores.length)
            .mapToDouble(
                i -> unit.higherIsBetter() ? operations[i] / scores[i] : operations[i] * scores[i])
            .toArray();
  }

  /** Counts and the like are left to JMH. */
  static boolean suit(Unit unit) {
    return unit.kind() == Unit.Kind.RATE || unit.text().endsWith("/op");
  }

  /** Of the slices from the first index to before the second. */
  double join(double[] values, Unit unit, int from, int to) {
    double[] weights = unit.higherIsBetter() ? times : operations;
    return IntStream.range(from, to).mapToDouble(i -> weights[i] * values[i]).sum()
        / IntStream.range(from, to).mapToDouble(i -> weights[i]).sum();
  }
}
