package dev.poolbench.measure.compare;

import static dev.poolbench.measure.compare.Rows.row;
import static dev.poolbench.measure.compare.Rows.run;
import static dev.poolbench.measure.compare.Rows.sequential;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.model.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Sequential gates on rounds drawn from real JVMs' noise. Prints the figures in results/README.md.
 */
class RecordedNoiseTest {
  private static final int GATES = 1000;

  /** About two minutes of a row. */
  private static final int MOST_ROUNDS = 19;

  /** Or two draws of one recorded round would agree exactly, as no real rounds do. */
  private static final double BLUR = 0.01;

  private final Random random = new Random(1);
  private final List<double[]> kinds =
      Files.readAllLines(Path.of("src/test/resources/unchanged-ratios.txt")).stream()
          .skip(1)
          .map(line -> Stream.of(line.split(" ")).skip(1).mapToDouble(Double::valueOf).toArray())
          .toList();

  RecordedNoiseTest() throws IOException {}

  @ParameterizedTest
  @CsvSource({"0.10", "0.03"})
  void unchangedCode_failsAtMostOneGateInAHundred(double tolerance) {
    long failed =
        Stream.generate(() -> gate(kinds, 1, tolerance))
            .limit(GATES)
            .filter(verdicts -> verdicts.contains(Verdict.SLOWER))
            .count();

    System.out.printf("Tolerance %.2f: %d false alarms in %d gates%n", tolerance, failed, GATES);
    assertThat(failed).isLessThanOrEqualTo(GATES / 100);
  }

  @Test
  void slowdownOfATenth_isCaughtMoreOftenThanNot() {
    long caught =
        random
            .ints(GATES, 0, kinds.size())
            .mapToObj(kind -> gate(List.of(kinds.get(kind)), 1.1, 0.03))
            .filter(verdicts -> verdicts.contains(Verdict.SLOWER))
            .count();

    System.out.printf("Caught %d of %d%n", caught, GATES);
    assertThat(caught).isGreaterThan(GATES / 2);
  }

  /** As the engine does: one round, then two at a time for each row that is undecided. */
  private List<Verdict> gate(List<double[]> rows, double factor, double tolerance) {
    List<List<Double>> ratios = new ArrayList<>();
    rows.forEach(noise -> ratios.add(new ArrayList<>(List.of(factor * draw(noise)))));
    List<Change> changes = List.of();
    for (int rounds = 3; rounds <= MOST_ROUNDS; rounds += 2) {
      List<Row> base = new ArrayList<>();
      List<Row> candidate = new ArrayList<>();
      for (int i = 0; i < rows.size(); i++) {
        List<Double> row = ratios.get(i);
        if (changes.isEmpty() || changes.get(i).isUndecided()) {
          row.addAll(List.of(factor * draw(rows.get(i)), factor * draw(rows.get(i))));
        }
        base.add(sequential(row("row" + i, "ms/op", "run", Collections.nCopies(row.size(), 1.0))));
        candidate.add(sequential(row("row" + i, "ms/op", "run", row)));
      }
      changes = Comparison.of(run(base), run(candidate), Tolerances.of(tolerance), null);
    }
    return changes.stream().map(Change::verdict).toList();
  }

  /** The two sides were the same code, so either could have been the base. */
  private double draw(double[] recorded) {
    double ratio = recorded[random.nextInt(recorded.length)];
    return (random.nextBoolean() ? ratio : 1 / ratio) * Math.exp(BLUR * random.nextGaussian());
  }
}
