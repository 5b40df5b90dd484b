package dev.poolbench.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Comparison;
import dev.poolbench.measure.compare.ReferenceRows;
import dev.poolbench.measure.compare.Tolerances;
import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The gate's error rates on forks drawn from a recorded run. Prints the table in results/README.md.
 */
class CalibrationTest {
  private static final int TRIALS = 1000;
  private static final int GATED_ROWS = 10;
  private static final int ROUNDS = 15;

  private static List<Row> bursts;

  @BeforeAll
  static void readTheRecordedRun() throws IOException {
    bursts =
        ResultFiles.read(Path.of("src/test/resources/noisy-forks.json")).primary().stream()
            .filter(row -> row.key().shortName().equals(RankedRows.BURST))
            .toList();
  }

  /**
   * @param failed the share of gates that found any row slower
   * @param caught the share that found the first row slower
   * @param inconclusive the share of the untouched rows that got no verdict
   */
  private record Rates(double failed, double caught, double inconclusive) {}

  @ParameterizedTest
  @CsvSource({"false,false", "false,true", "true,false", "true,true"})
  void identicalCodeFailsAtMostOneGateInAHundred(boolean quietOnly, boolean relative) {
    assertThat(resample(quietOnly, relative, 0).failed()).isLessThanOrEqualTo(0.01);
  }

  @Test
  void aDropOfThirtyPercentInAQuietRowIsCaught() {
    assertThat(resample(true, false, 0.3).caught()).isGreaterThanOrEqualTo(0.9);
  }

  @ParameterizedTest
  @CsvSource({"false,false", "false,true", "true,true"})
  void moreNoiseNeedsALargerDrop(boolean quietOnly, boolean relative) {
    assertThat(resample(quietOnly, relative, 0.5).caught())
        .isGreaterThan(resample(quietOnly, relative, 0.3).caught())
        .isGreaterThanOrEqualTo(0.8);
  }

  @Test
  void moreRoundsMakeUpForMoreNoise() {
    assertThat(resample(false, false, 0.3, 3 * ROUNDS).caught()).isGreaterThanOrEqualTo(0.9);
  }

  /** The standard deviation between a row's forks, as a share of its score. */
  private static double spread(Row row) {
    return StandardDeviation.of(DoubleStream.of(row.values()).map(Math::log).toArray())
        .getAsDouble();
  }

  private static Rates resample(boolean quietOnly, boolean relative, double drop) {
    return resample(quietOnly, relative, drop, ROUNDS);
  }

  private static Rates resample(boolean quietOnly, boolean relative, double drop, int rounds) {
    List<Row> recorded = bursts.stream().filter(row -> !quietOnly || spread(row) <= 0.15).toList();
    Random random = new Random(1);
    int failed = 0;
    int caught = 0;
    long inconclusive = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      List<Verdict> verdicts = gate(recorded, relative, drop, rounds, random);
      failed += verdicts.contains(Verdict.SLOWER) ? 1 : 0;
      caught += verdicts.get(0) == Verdict.SLOWER ? 1 : 0;
      inconclusive += verdicts.stream().skip(1).filter(Verdict.INCONCLUSIVE::equals).count();
    }
    Rates rates =
        new Rates(
            failed / (double) TRIALS,
            caught / (double) TRIALS,
            inconclusive / (TRIALS * (GATED_ROWS - 1.0)));
    System.out.printf(
        "%d rows, relative=%b, drop=%.1f, rounds=%d: %s%n",
        recorded.size(), relative, drop, rounds, rates);
    return rates;
  }

  private static List<Verdict> gate(
      List<Row> recorded, boolean relative, double drop, int rounds, Random random) {
    List<Row> base = new ArrayList<>();
    List<Row> candidate = new ArrayList<>();
    for (int i = 0; i < GATED_ROWS + (relative ? 1 : 0); i++) {
      Row source = recorded.get(random.nextInt(recorded.size()));
      String pool = i == GATED_ROWS ? "jdk" : "pool" + i;
      base.add(draw(pool, source, 1, rounds, random));
      candidate.add(draw(pool, source, i == 0 ? 1 - drop : 1, rounds, random));
    }
    return Comparison.of(
            run(base),
            run(candidate),
            Tolerances.of(0.1),
            relative ? new ReferenceRows("pool", "jdk", PoolResults.QUEUE) : null)
        .stream()
        .map(Change::verdict)
        .toList();
  }

  /** Each side draws by itself, so pairing gains nothing here that it would on a real machine. */
  private static Row draw(String pool, Row source, double factor, int rounds, Random random) {
    List<Sample> samples = new ArrayList<>();
    for (int fork : random.ints(rounds, 0, source.samples().size()).toArray()) {
      samples.add(
          new Sample("interleaved", samples.size(), source.samples().get(fork).value() * factor));
    }
    return new Row(
        RowKey.of("a.B.m", 1).with("pool", pool),
        source.unit(),
        samples.stream().mapToDouble(Sample::value).average().orElseThrow(),
        Double.NaN,
        rounds,
        samples,
        0);
  }

  private static Run run(List<Row> rows) {
    Map<RowKey, Row> byKey = new LinkedHashMap<>();
    rows.forEach(row -> byKey.put(row.key(), row));
    return new Run("drawn", byKey, List.of());
  }
}
