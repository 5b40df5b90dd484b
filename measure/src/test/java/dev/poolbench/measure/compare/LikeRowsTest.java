package dev.poolbench.measure.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.model.Row;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Five simulated rivals of equal speed, in four rounds. */
class LikeRowsTest {
  private static final Contenders CODECS = new Contenders(List.of("codec"), "0", Rows.BUFFER);
  private static final int TRIALS = 2000;

  private final Random random = new Random(1);

  /** The first rival has its own noise, and the others have 10%. */
  private List<Row> rivals(double noiseOfTheFirst) {
    return IntStream.range(0, 5)
        .mapToObj(
            rival ->
                Rows.row(
                    "" + rival,
                    "ops/s",
                    "one run",
                    Stream.generate(random::nextGaussian)
                        .map(z -> Math.exp(z * (rival == 0 ? noiseOfTheFirst : 0.1)))
                        .limit(4)
                        .toList()))
        .toList();
  }

  private static Ratio firstOverSecond(List<Row> rows) {
    return Estimator.ratio(rows.get(0), rows.get(1));
  }

  @ParameterizedTest
  @CsvSource({"0.03, 0.95", "0.1, 0.95", "0.2, 0.93", "0.3, 0.91"})
  void intervals_coverTheTruth_nearlyAsOftenIfOneRivalIsNoisier(double noise, double least) {
    long covered =
        Stream.generate(() -> firstOverSecond(LikeRows.pool(rivals(noise), CODECS)))
            .limit(TRIALS)
            .filter(ratio -> ratio.low() <= 1 && 1 <= ratio.high())
            .count();

    assertThat((double) covered / TRIALS).isBetween(least, 0.99);
  }

  @Test
  void intervals_areNarrowerOnAverage() {
    double alone = 0;
    double pooled = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      List<Row> rows = rivals(0.1);
      alone += width(firstOverSecond(rows));
      pooled += width(firstOverSecond(LikeRows.pool(rows, CODECS)));
    }

    assertThat(pooled / alone).isLessThan(0.92);
  }

  @Test
  void twoRivals_haveNothingToBorrow() {
    List<Row> pair = rivals(0.1).subList(0, 2);

    assertThat(firstOverSecond(LikeRows.pool(pair, CODECS))).isEqualTo(firstOverSecond(pair));
  }

  private static double width(Ratio ratio) {
    return Math.log(ratio.high() / ratio.low());
  }
}
