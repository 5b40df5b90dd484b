package dev.poolbench.measure.compare;

import static dev.poolbench.measure.compare.Rows.row;
import static dev.poolbench.measure.compare.Rows.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.poolbench.measure.model.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A gate that looks after every round. The noise is normal, and seeded. */
class SequentialTest {
  private static final int TRIALS = 1000;

  private final Random random = new Random(1);

  private static Change judge(List<Double> ratios, boolean sequential) {
    Row base = row("x", "ms/op", "shared", Collections.nCopies(ratios.size(), 1.0));
    Row candidate = row("x", "ms/op", "shared", ratios);
    return Comparison.of(
            run(sequential ? Rows.sequential(base) : base),
            run(sequential ? Rows.sequential(candidate) : candidate),
            Tolerances.of(0.1),
            null)
        .get(0);
  }

  private double draw(double ratio) {
    return ratio * Math.exp(0.08 * random.nextGaussian());
  }

  private double shareThatEver(Predicate<Change> wrong, double ratio, boolean sequential) {
    int found = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      List<Double> ratios = new ArrayList<>(List.of(draw(ratio)));
      boolean seen = false;
      while (!seen && ratios.size() < 60) {
        ratios.add(draw(ratio));
        seen = wrong.test(judge(ratios, sequential));
      }
      found += seen ? 1 : 0;
    }
    return (double) found / TRIALS;
  }

  /** At the very tolerance, the worst case, either verdict is wrong. */
  @Test
  void lookingEveryRound_keepsTheErrorRate_whereAPlainTestLosesIt() {
    Predicate<Change> decides = change -> !change.isUndecided();

    assertThat(shareThatEver(decides, 1.1, true)).isLessThan(0.05);
    assertThat(shareThatEver(decides, 1.1, false)).isGreaterThan(0.3);
  }

  /** Worked out apart from this code, by integrating the two likelihoods over scale and effect. */
  @ParameterizedTest
  @CsvSource({"8, 4, 0.04663", "4, 10, 0.05550"})
  void evidence_isTheBayesFactor(double t, int observations, double pValue) {
    assertThat(AnytimeValid.pValue(t, observations)).isCloseTo(pValue, within(pValue / 1000));
    assertThat(AnytimeValid.threshold(pValue, observations)).isCloseTo(t, within(t / 1000));
  }

  @Test
  void grossSlowdown_needsOnlyThreeRounds() {
    assertThat(judge(List.of(9.8, 10.0, 10.3), true).verdict()).isEqualTo(Verdict.SLOWER);
  }

  @ParameterizedTest
  @CsvSource({"1.0", "1.2"})
  void roundsThatAreSaidToSettleARow_mostlyDo(double ratio) {
    int promised = 0;
    int settled = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      List<Double> ratios =
          new ArrayList<>(IntStream.range(0, 5).mapToObj(round -> draw(ratio)).toList());
      int more = judge(ratios, true).moreRounds();
      promised += more > 0 ? 1 : 0;
      for (int round = 0; round < more; round++) {
        ratios.add(draw(ratio));
        if (!judge(ratios, true).isUndecided()) {
          settled++;
          break;
        }
      }
    }

    System.out.printf("Settled as promised: %d of %d%n", settled, promised);
    assertThat(promised).isGreaterThan(TRIALS / 2);
    assertThat((double) settled / promised).isBetween(0.6, 0.95);
  }

  @Test
  void changeOfJustTheTolerance_isPromisedNothing() {
    Change change = judge(List.of(1.0, 1.1, 1.21), true);

    assertThat(change.isUndecided()).isTrue();
    assertThat(change.moreRounds()).isZero();
  }
}
