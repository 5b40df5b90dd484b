package dev.poolbench.measure.trend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.poolbench.measure.compare.Ratio;
import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.trend.RowChange.Status;
import dev.poolbench.measure.trend.Series.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded series of 100 runs, with 4% noise, of which one run in 20 is 15 to 100% slower. */
class TrendTest {
  private static final int RUNS = 100;
  private static final int TRIALS = 2000;

  private final SplittableRandom random = new SplittableRandom(Long.getLong("trend.seed", 1));
  private int made;

  private Series noisy(IntToDoubleFunction time) {
    return exact(
        run ->
            time.applyAsDouble(run)
                * Math.exp(0.04 * random.nextGaussian())
                * (random.nextInt(20) == 0 ? random.nextDouble(1.15, 2) : 1));
  }

  /** A time of 0 is a gap. */
  private Series exact(IntToDoubleFunction time) {
    return new Series(
        RowKey.of("a.Row.n" + made++, 1),
        Unit.parse("us/op"),
        IntStream.range(0, RUNS)
            .mapToObj(run -> new Point(run, time.applyAsDouble(run)))
            .filter(it -> it.score() > 0)
            .toList(),
        0);
  }

  private static History history(List<Series> rows, IntFunction<String> cpu) {
    return new History(
        "runs",
        IntStream.range(0, RUNS)
            .mapToObj(
                run ->
                    new History.StoredRun(
                        "night-" + run, new Environment(Map.of("cpu", cpu.apply(run)))))
            .toList(),
        rows,
        List.of());
  }

  private static List<RowChange> findings(
      List<Series> rows, IntFunction<String> cpu, String accepted) {
    History history = history(rows, cpu);
    return new Trend(history, 0.05, AcceptedSlowdowns.parse("file", accepted, history)).changes();
  }

  private static List<RowChange> findings(Series row) {
    return findings(List.of(row), run -> "one", "");
  }

  private static double share(String what, BooleanSupplier trial) {
    long count = IntStream.range(0, TRIALS).filter(any -> trial.getAsBoolean()).count();
    System.out.printf("%s: %d of %d%n", what, count, TRIALS);
    return (double) count / TRIALS;
  }

  @Test
  void stepOfATenth_isFoundWithinThreeRuns_andItsIntervalHolds() {
    List<Ratio> ratios = new ArrayList<>();
    double found =
        share(
            "steps found",
            () -> {
              int place = random.nextInt(10, 91);
              return findings(noisy(run -> run < place ? 1 : 1.1)).stream()
                  .filter(
                      it ->
                          it.fails()
                              && it.shift().kind() == Shift.Shape.STEP
                              && Math.abs(it.shift().run() - place) <= 3)
                  .anyMatch(it -> ratios.add(it.shift().ratio()));
            });
    long covering =
        ratios.stream().filter(ratio -> ratio.low() < 1.1 && ratio.high() > 1.1).count();
    System.out.printf("intervals that hold the step: %d of %d%n", covering, ratios.size());

    assertThat(found).isGreaterThanOrEqualTo(0.95);
    assertThat((double) covering / ratios.size()).isBetween(0.92, 0.98);
  }

  @Test
  void flatRows_areHardlyEverFlagged_evenIfTheyFlipBetweenTwoSpeeds() {
    assertThat(share("flat rows flagged", () -> !findings(noisy(run -> 1)).isEmpty()))
        .isLessThan(0.01);
    assertThat(
            share(
                "flipping rows flagged",
                () -> !findings(noisy(run -> random.nextInt(3) == 0 ? 1.4 : 1)).isEmpty()))
        .isLessThan(0.03);
  }

  @Test
  void tenSlowdownsOfTwoPercent_areCreep() {
    IntToDoubleFunction stairs = run -> Math.pow(1.02, Math.floorDiv(run + 5, 10));

    assertThat(findings(exact(stairs)))
        .singleElement()
        .satisfies(it -> assertThat(it.shift().ratio().value()).isCloseTo(1.22, within(0.01)))
        .matches(it -> it.fails() && it.shift().kind() == Shift.Shape.CREEP);
    assertThat(
            share(
                "creep failed", () -> findings(noisy(stairs)).stream().anyMatch(RowChange::fails)))
        .isGreaterThan(0.99);
    assertThat(
            share(
                "creep called creep",
                () ->
                    findings(noisy(stairs)).stream()
                        .anyMatch(it -> it.shift().kind() == Shift.Shape.CREEP)))
        .isGreaterThan(0.9);
  }

  @Test
  void steepRamp_andSlowdownThatAddsNoise_areNotTakenForOddRuns() {
    assertThat(findings(exact(run -> Math.pow(1.02, Math.max(0, run - 89)))))
        .singleElement()
        .matches(RowChange::fails);
    assertThat(findings(exact(run -> run < 92 ? 1 : random.nextDouble(1.5, 3))))
        .first()
        .matches(it -> it.fails() && it.shift().run() == 92);
  }

  @Test
  void commonMove_namesTheRowThatNeverRecovers_andIsNotExcusedByALaterMachine() {
    List<Series> rows = new ArrayList<>(List.of(exact(run -> run < 30 ? 1 : 1.3)));
    for (int row = 0; row < 20; row++) {
      rows.add(exact(run -> run < 30 || run >= 50 ? 1 : 1.3));
    }

    assertThat(findings(rows, run -> run < 33 ? "one" : "another", ""))
        .filteredOn(RowChange::fails)
        .map(RowChange::key)
        .containsExactly(rows.get(0).key());
  }

  @Test
  void rowsThatCreepTogether_areOneFinding() {
    List<Series> rows =
        IntStream.range(0, 12).mapToObj(row -> noisy(run -> Math.pow(1.002, run))).toList();

    assertThat(findings(rows, run -> "one", ""))
        .filteredOn(it -> it.shift().kind() == Shift.Shape.CREEP)
        .map(RowChange::key)
        .containsExactly(RowChange.ALL_ROWS);
  }

  @Test
  void acceptedCreep_failsAgainIfItGoesOn() {
    List<Series> rows = List.of(exact(run -> Math.pow(1.002, run)));

    assertThat(findings(rows, run -> "one", "night-90"))
        .map(RowChange::status)
        .containsExactly(Status.ACCEPTED);
    assertThat(findings(rows, run -> "one", "night-50"))
        .map(RowChange::status)
        .containsExactly(Status.STANDS);
  }

  @ParameterizedTest
  @CsvSource({"1, 0.952, 0", "1, 0.948, 1", "20, 0.96, 0", "20, 0.94, 1"})
  void fallOfARate_isJudgedAsItIsPrinted(int rows, double factor, int changes) {
    List<Series> rates =
        Stream.generate(() -> exact(run -> run < 50 ? 1 : factor))
            .limit(rows)
            .map(it -> new Series(it.key(), Unit.parse("ops/s"), it.points(), 0))
            .toList();

    assertThat(findings(rates, run -> "one", "")).hasSize(changes);
  }

  @Test
  void rowsThatMoveTogetherByLessThanTheTolerance_areNotOneFailure() {
    List<Series> rows =
        IntStream.range(0, 20)
            .mapToObj(row -> exact(run -> run < 50 ? 1 : row < 6 ? 1.06 : 1.04))
            .toList();

    assertThat(findings(rows, run -> "one", ""))
        .hasSize(6)
        .allMatch(it -> it.shift().ratio().value() > 1.05);
  }

  @Test
  void oddRuns_areNoFinding_butThreeAtTheEndAre() {
    assertThat(findings(exact(run -> run == 0 || run == 50 || run >= 98 ? 9 : 1))).isEmpty();
    assertThat(findings(exact(run -> run >= 97 ? 9 : 1))).singleElement().matches(RowChange::fails);
  }

  @Test
  void slowdown_standsUnlessItIsUndone_orItsRowIsGone() {
    assertThat(findings(exact(run -> (run >= 20 && run < 40) || run >= 70 ? 2 : 1)))
        .map(it -> it.shift().run(), RowChange::fails)
        .containsExactly(tuple(20, false), tuple(40, false), tuple(70, true));
    assertThat(findings(exact(run -> run < 20 ? 1 : run < 60 ? 2 : 0)))
        .map(RowChange::verdict, RowChange::status)
        .containsExactly(tuple(Verdict.SLOWER, Status.GONE), tuple(Verdict.MISSING, Status.STANDS));
    assertThat(findings(exact(run -> run % 7 != 3 ? 0 : run < 50 ? 1 : 2)))
        .map(it -> it.shift().run(), RowChange::fails)
        .containsExactly(tuple(52, true));
  }

  @Test
  void rowsThatMoveTogether_areOneFinding_whichHidesNoOther() {
    List<Series> rows = new ArrayList<>();
    for (int row = 0; row < 50; row++) {
      rows.add(noisy(run -> run < 40 ? 1 : 1.15));
    }
    rows.add(noisy(run -> run < 40 ? 1 : 2));

    assertThat(findings(rows, run -> "one", ""))
        .map(RowChange::key, RowChange::status)
        .containsExactlyInAnyOrder(
            tuple(RowChange.ALL_ROWS, Status.STANDS), tuple(rows.get(50).key(), Status.STANDS));
    assertThat(findings(rows, run -> run < 40 ? "one" : "another", ""))
        .map(RowChange::key, RowChange::status)
        .containsExactlyInAnyOrder(
            tuple(RowChange.ALL_ROWS, Status.ENVIRONMENT),
            tuple(rows.get(50).key(), Status.STANDS));
    assertThat(findings(rows, run -> "cpu" + run % 2, "")).allMatch(RowChange::fails).hasSize(2);
    assertThat(findings(rows, run -> "one", "night-99")).noneMatch(RowChange::fails);
  }
}
