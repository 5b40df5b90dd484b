package dev.poolbench.measure.compare;

import static dev.poolbench.measure.compare.Rows.row;
import static dev.poolbench.measure.compare.Rows.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.Run;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private static List<Verdict> verdicts(Run base, Run candidate, ReferenceRows reference) {
    return Comparison.of(base, candidate, Tolerances.of(0.1), reference).stream()
        .map(Change::verdict)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "ops/s, 70, ops/s, 0.01, SLOWER",
    "ops/s, 130, ops/s, 0.01, FASTER",
    "ms/op, 130, ms/op, 0.01, SLOWER",
    "ms/op, 70, ms/op, 0.01, FASTER",
    "ops/s, 95, ops/s, 0.01, SAME",
    "ops/s, 0.1, ops/ms, 0.01, SAME",
    "ms/op, 0.2, s/op, 0.01, SLOWER",
    "ops/s, 80, ops/s, 0.3, INCONCLUSIVE",
    "ops/s, 0, ops/s, 0.01, SLOWER"
  })
  void verdict_followsUnitToleranceAndNoise(
      String baseUnit, double candidate, String unit, double spread, Verdict expected) {
    assertThat(
            verdicts(
                run(row("x", baseUnit, 100, spread)), run(row("x", unit, candidate, spread)), null))
        .containsExactly(expected);
  }

  @Test
  void interval_isWelchs() {
    // The logarithms are 1, 2, 3 against 0, 2, 4: a standard error of sqrt(5/3) on 2.9 degrees of
    // freedom.
    Ratio ratio =
        Estimator.ratio(
            row("x", "ops/s", "", Stream.of(1, 2, 3).map(n -> Math.exp(n)).toList()),
            row("x", "ops/s", "", Stream.of(0, 2, 4).map(n -> Math.exp(n)).toList()));

    assertThat(ratio.freedom()).isCloseTo(50.0 / 17, within(1e-9));
    assertThat(Math.log(ratio.high())).isCloseTo(4.303 * Math.sqrt(5.0 / 3), within(0.01));
  }

  @ParameterizedTest
  @CsvSource({"shared, SLOWER", "'', INCONCLUSIVE"})
  void interleavedRounds_cancelDrift(String runName, Verdict expected) {
    Row base = row("x", "ops/s", runName, List.of(100.0, 200.0, 400.0));
    Row candidate = row("x", "ops/s", runName, List.of(70.0, 141.0, 278.0));

    assertThat(verdicts(run(base), run(candidate), null)).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource({"3, ops/s", "15, ops/s", "15, ms/op"})
  void detectableChange_isCaughtNineTimesInTen(int rounds, String unit) {
    Row base = row("x", unit, "shared", Collections.nCopies(rounds, 100.0));
    Random random = new Random(1);
    DoubleFunction<Change> gate =
        factor -> {
          List<Double> forks =
              Stream.generate(() -> 100 * factor * Math.exp(0.1 * random.nextGaussian()))
                  .limit(rounds)
                  .toList();
          return Comparison.of(
                  run(base), run(row("x", unit, "shared", forks)), Tolerances.of(0.1), null)
              .get(0);
        };
    // Forks whose spread is exactly that which the trials are drawn with.
    List<Double> typical =
        IntStream.range(0, rounds)
            .mapToObj(i -> 100 * Math.exp(i == 0 ? 0 : i % 2 == 0 ? 0.1 : -0.1))
            .toList();
    double detectable =
        Comparison.of(run(base), run(row("x", unit, "shared", typical)), Tolerances.of(0.1), null)
            .get(0)
            .detectable();
    double factor = unit.equals("ops/s") ? 1 - detectable : 1 + detectable;

    assertThat(
            Stream.generate(() -> gate.apply(factor))
                    .limit(2000)
                    .filter(change -> change.verdict() == Verdict.SLOWER)
                    .count()
                / 2000.0)
        .isCloseTo(0.9, within(0.025));
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "3, 1", "3, 20", "8, 20"})
  void verdict_neverContradictsTheIntervalBesideIt(int rounds, int rows) {
    Random random = new Random(1);
    Function<Double, Run> noisy =
        mean ->
            run(
                IntStream.range(0, rows)
                    .mapToObj(
                        i ->
                            row(
                                "n" + i,
                                "ms/op",
                                "shared",
                                Stream.generate(() -> mean * Math.exp(0.15 * random.nextGaussian()))
                                    .limit(rounds)
                                    .toList()))
                    .toList());
    for (int trial = 0; trial < 200; trial++) {
      for (Change change :
          Comparison.of(noisy.apply(100.0), noisy.apply(160.0), Tolerances.of(0.1), null)) {
        assertThat(change.verdict() == Verdict.SLOWER)
            .as("%s", change.ratio())
            .isEqualTo(change.ratio().low() > 1.1);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"one, SAME", "another, SLOWER"})
  void markOfIdenticalCode_holdsOnlyWithinItsOwnGate(String candidatesGate, Verdict expected) {
    BiFunction<String, Double, Run> marked =
        (gate, score) -> {
          Row row = row("x", "ms/op", gate, List.of(score));
          return run(
              row, row("x", "#", gate, List.of(1.0)).withKey(row.key().withMetric(Run.IDENTICAL)));
        };

    assertThat(verdicts(marked.apply("one", 1.0), marked.apply(candidatesGate, 2.0), null))
        .containsExactly(expected);
  }

  @Test
  void holm_stepsDown_andStopsAtTheFirstMiss() {
    assertThat(Holm.significant(new double[] {0.04, 0.01, 0.016, 0.03}).stream())
        .containsExactly(1, 2);
  }

  @Test
  void relativeTo_ignoresASlowerMachine_butNotASlowerContender() {
    Run base =
        run(
            row("old", "ops/s", 100, 0.01),
            row("fast", "ops/s", 300, 0.01),
            row("safe", "ops/s", 200, 0.01));
    Run candidate =
        run(
            row("old", "ops/s", 50, 0.01),
            row("fast", "ops/s", 150, 0.01),
            row("safe", "ops/s", 50, 0.01));

    assertThat(verdicts(base, candidate, new ReferenceRows("codec", "old", Rows.BUFFER)))
        .containsExactly(Verdict.SAME, Verdict.SLOWER);
  }

  @Test
  void ranking_sharesRanksWhereTheDataCannotTell() {
    List<Row> rows =
        List.of(
            row("old", "ops/s", 100, 0.05),
            row("fast", "ops/s", 300, 0.05),
            row("lean", "ops/s", 298, 0.05));
    List<Ranking.Entry> entries =
        Ranking.of(rows, new Contenders(List.of("codec"), "old", Rows.BUFFER)).get(0).entries();

    assertThat(entries)
        .extracting(entry -> entry.rank() + entry.name())
        .containsExactly("1fast", "1lean", "3old");
    assertThat(entries.get(0).speed().value()).isCloseTo(3, within(1e-9));
  }
}
