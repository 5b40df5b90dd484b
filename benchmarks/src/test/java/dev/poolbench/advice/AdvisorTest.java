package dev.poolbench.advice;

import static dev.poolbench.advice.GeneratedRun.key;
import static dev.poolbench.advice.GeneratedRun.linesOf;
import static dev.poolbench.advice.PoolResults.CONTENDERS;
import static dev.poolbench.advice.PoolResults.CONVENTIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.compare.ToleranceRules;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.report.Figures;
import dev.poolbench.measure.report.Format;
import dev.poolbench.measure.report.Grid;
import dev.poolbench.measure.report.RankingTable;
import dev.poolbench.measure.report.Report;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdvisorTest {
  private final GeneratedRun results = new GeneratedRun(1);

  private List<String> sentences() {
    return results.advice().sentences();
  }

  private List<String> heatMap() {
    return linesOf(results.advice().heatMap().orElseThrow());
  }

  @Test
  void clearWin_isAdvised_withItsInterval_beforeTheRankings() {
    results.trip("jdk/linked", 20);
    results.trip("cas/task", 2);

    assertThat(sentences())
        .singleElement()
        .asString()
        .matches(
            "Take cas/task\\. For a round trip, it is [\\d.]+x \\(.+x to .+x\\) as fast as jdk/linked\\.");
    assertThat(results.advice().quoted())
        .singleElement()
        .matches(it -> it.speed().low() < 10 && it.speed().high() > 10);
    assertThat(Report.of(results.run, CONTENDERS, CONVENTIONS, null, ToleranceRules.DEFAULT).html())
        .containsSubsequence(
            "in whole forks: 2", "Take cas/task", "Speed against jdk/linked", "id=\"speed\"");
  }

  @Test
  void tie_keepsTheJdk_andNoiseIsNotMistakenForOne() {
    results.trip("jdk/linked", 2.1);
    results.trip("cas/task", 2);
    assertThat(sentences().get(0))
        .startsWith("Take jdk/linked, which is the simplest of those that tie");
    assertThat(heatMap().get(0)).endsWith("x =");

    results.exactly(key("RoundTrip.closedLoop", 1, "cas/task", ""), "us/op", 0.3, 1, 4);
    assertThat(sentences().get(0)).startsWith("No choice is clear");
    assertThat(heatMap().get(0)).endsWith("x ?");
  }

  @Test
  void oneRound_advisesNothing() {
    results.rounds = 1;
    results.trip("jdk/linked", 20);
    results.trip("cas/task", 2);
    results.trip("forkjoin", 1);

    assertThat(sentences())
        .singleElement()
        .asString()
        .contains("No choice is clear", "the noise is unknown");
  }

  @Test
  void lossesTiesAndPeers_areAllTold() {
    results.schedulingSet("jdk/linked", 2);
    results.schedulingSet("cas/task", 8);
    results.schedulingSet("forkjoin", 6);
    results.rate("Nested.fanOut", "forkjoin", 24);
    results.rate("Scheduling.chain", "cas/task", 2);
    results.trip("jdk/linked", 2);
    results.trip("cas/task", 4);
    results.overload("cas/task", "abort", 52, 21_000);
    results.overload("cas/task", "block", 0, 880_804);

    assertThat(sentences())
        .satisfiesExactly(
            it ->
                assertThat(it)
                    .startsWith("For a ThreadPoolExecutor, take cas/task. For the mean of 8 kinds"),
            it -> assertThat(it).contains("it ties for a chain of tasks ("),
            it -> assertThat(it).contains("jdk/linked is faster for a round trip ("),
            it ->
                assertThat(it)
                    .contains(
                        "A peer beats cas/task: forkjoin is faster for the scheduling score (",
                        "a chain of tasks (",
                        "and 1 more"),
            it ->
                assertThat(it)
                    .contains(
                        "abort loses 52% of the tasks at a p99 of 21 ms,",
                        "block none at a p99 of 0.881 s."));
    assertThat(results.advice().quoted())
        .hasSize(5)
        .allSatisfy(
            it ->
                assertThat(String.join(" ", sentences()))
                    .contains(Figures.interval(it.speed(), Figures::times)));
  }

  @Test
  void runsThatDifferOnlyByNoise_agree() {
    for (int seed = 0; seed < 50; seed++) {
      GeneratedRun noisy = new GeneratedRun(seed);
      noisy.noise = 0.1;
      noisy.schedulingSet("cas/lanes", 8.2);
      noisy.schedulingSet("cas/task", 8);
      noisy.schedulingSet("jdk/linked", 2);

      assertThat(noisy.advice().sentences().get(0))
          .startsWith("Take cas/task, which is the simplest of the fastest");
    }
  }

  @Test
  void usersOwnPool_withoutTheBaseline_winsOnItsMerits() {
    results.trip("cas/task", 4);
    results.trip("com.example.MyPool", 2);

    assertThat(sentences())
        .singleElement()
        .asString()
        .startsWith("Take com.example.MyPool. For")
        .endsWith("as fast as cas/task.");
  }

  @Test
  void oneContender_getsNoAdvice() {
    results.schedulingSet("cas/task", 4);

    assertThat(results.advice().isEmpty()).isTrue();
  }

  @Test
  void contenderWithFewRows_goesBelowTheHeatMap_andLeavesItFull() {
    for (String contender : List.of("jdk/linked", "cas/task")) {
      results.schedulingSet(contender, 2);
      results.rate(RankedRows.BURST, contender, 2);
    }
    results.rate(RankedRows.BURST, "jetty", 1);

    Grid map = results.advice().heatMap().orElseThrow();
    assertThat(map.columns()).containsExactly("work", "jdk/linked", "cas/task");
    assertThat(map.notes().get(0)).startsWith("Bursts from 4 submitters: jetty 0.");
    assertThat(sentences()).contains("No peer was shown to beat jdk/linked.");
  }

  @Test
  void latencyBoughtByLosingTasks_isNoWin() {
    results.overload("jdk/linked", "abort", 0, 9000);
    results.overload("cas/task", "abort", 40, 100);

    assertThat(sentences()).singleElement().asString().contains("not compared", "cas/task");
    assertThat(heatMap().get(0)).endsWith("40% lost");
  }

  @Test
  void schedulingScore_isTheGeometricMeanOfTheWholeSet_forEachWork() {
    results.noise = 0;
    results.schedulingSet("cas/task", 1);
    results.rate("Distinct.futures", "cas/task", 128);
    results.add(key("Nested.fanOut", 1, "cas/task", "work=500"), "ops/us", 9);
    results.rate("Nested.fanOut", "jdk/linked", 9);

    assertThat(RankedRows.of(results.run))
        .filteredOn(row -> RankedRows.isScore(row.key()))
        .singleElement()
        .satisfies(row -> assertThat(row.score()).isCloseTo(2, within(1e-9)));
  }

  @Test
  void burstScore_speaksForItsCells_butNotForOneWithMoreContenders() {
    for (String contender : List.of("cas/task", "jdk/linked")) {
      for (String workers : List.of("2", "16")) {
        results.add(
            key(RankedRows.BURST, 1, contender, "work=500 workers=" + workers), "ops/us", 5);
        results.add(
            key(RankedRows.BURST, 4, contender, "work=500 workers=" + workers), "ops/us", 5);
      }
    }
    assertThat(heatMap()).singleElement().asString().startsWith("Burst score with 1 µs tasks |");

    results.add(key(RankedRows.BURST, 4, "forkjoin", "work=500"), "ops/us", 50);
    assertThat(heatMap()).hasSize(2);
  }

  @Test
  void rowWithFewerRounds_isComparedInThoseRoundsAlone() {
    results.exactly(key("RoundTrip.closedLoop", 1, "jdk/linked", ""), "us/op", 4, 8, 6, 40, 40, 40);
    results.exactly(key("RoundTrip.closedLoop", 1, "cas/task", ""), "us/op", 2, 4, 3);

    assertThat(sentences().get(0)).contains("2.00x (2.00x to 2.00x)");
  }

  @Test
  void grids_areFull_andShowThePriceOfEachPolicy() {
    results.noise = 0;
    for (String contender :
        List.of("jdk/linked", "jdk/task", "cas/linked", "cas/task", "lock/array", "forkjoin")) {
      results.rate(RankedRows.BURST, contender, contender.length());
    }
    results.overload("cas/task", "block", 0, 880_804);
    results.overload("cas/task", "abort", 52, 21_000);

    assertThat(results.advice().grids())
        .map(GeneratedRun::linesOf)
        .containsExactly(
            List.of("cas | 8 M/s | 10 M/s", "jdk | 8 M/s | 10 M/s"),
            List.of("abort | 4 k/s, 21 ms, 52% lost", "block | 4 k/s, 0.881 s, 0% lost"));
  }

  @Test
  void discardedTask_isLost() {
    RowKey key = key("Saturation.flood", 1, "cas/task", "capacity=64 policy=discard");
    results.exactly(key, "ops/us", 1);
    results.exactly(key.withMetric("rejected"), "ops/us", 0);
    results.exactly(key.withMetric("discarded"), "ops/us", 3);

    assertThat(
            RankingTable.render(
                Ranking.of(results.run.primary(), CONTENDERS),
                results.run,
                CONVENTIONS.metrics(),
                Format.TABLE))
        .containsSubsequence("lost", "75%");
  }

  /** Round by round, cas is the faster; but one fork makes its printed p99 the longer. */
  @Test
  void scoreAndSpeed_tellOneStory() {
    results.exactly(key("RoundTrip.closedLoop", 1, "jdk/linked", ""), "us/op", 3900, 4000, 4100);
    results.exactly(key("RoundTrip.closedLoop", 1, "cas/task", ""), "us/op", 600, 700, 19_700);

    Ranking.Entry ours =
        Ranking.of(CONVENTIONS.ranked().apply(results.run), CONTENDERS).get(0).entries().get(1);

    assertThat(ours.row().score()).isEqualTo(7000);
    assertThat(ours.speed().value())
        .isCloseTo(4000.0 / 7000, within(1e-9))
        .isBetween(ours.speed().low(), ours.speed().high());
  }
}
