package dev.poolbench.advice;

import static dev.poolbench.advice.PoolResults.CONTENDERS;
import static dev.poolbench.advice.PoolResults.CONVENTIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.poolbench.measure.compare.Ranking;
import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Sample;
import dev.poolbench.measure.model.Unit;
import dev.poolbench.measure.report.Recommendation;
import dev.poolbench.measure.report.Report;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdvisorTest {
  private final Run run = new Run("run", new LinkedHashMap<>(), List.of());

  private static RowKey key(String benchmark, int threads, String params) {
    RowKey key = RowKey.of("dev.poolbench.bench." + benchmark, threads);
    for (String param : ("capacity=0 workers=2 " + params).split(" ", -1)) {
      key = key.with(param.split("=", 2)[0], param.split("=", 2)[1]);
    }
    return key;
  }

  private void add(RowKey key, String unit, double... forks) {
    List<Sample> samples =
        IntStream.range(0, forks.length).mapToObj(i -> new Sample("run", i, forks[i])).toList();
    double score = DoubleStream.of(forks).average().orElseThrow();
    run.rows().put(key, new Row(key, Unit.parse(unit), score, Double.NaN, 1, samples, 0));
  }

  private void addTrip(String contender, double... micros) {
    add(key("RoundTrip.closedLoop", 1, contender), "us/op", micros);
  }

  private void addLatency(String contender, double rejected, double... p99) {
    RowKey key =
        key(
            "Latency.openLoop",
            1,
            "capacity=64 rate=8000 burst=1 cpu=5 block=2000 distribution=fixed " + contender);
    add(key, "ops/s", 4000, 4000, 4000);
    add(key.withMetric("total.p99"), "us", p99);
    add(key.withMetric("rejected"), "%", rejected);
  }

  private Recommendation advice() {
    List<Recommendation> all = Advisor.on(run, CONTENDERS);
    assertThat(all).hasSize(1);
    return all.get(0);
  }

  @Test
  void leader_isNamed_withItsLeadOverTheNextAndOverTheBaseline() {
    addTrip("pool=jdk queue=linked", 20, 21, 19);
    addTrip("pool=cas queue=task", 2, 2, 2);
    addTrip("pool=jboss queue=own", 6, 6.1, 5.9);

    assertThat(advice().toString())
        .containsSubsequence(
            "A caller that waits for each task, on 2 workers.",
            "Take cas with the task queue.",
            "3.00x (",
            "the next best, jboss.",
            "10.00x (",
            "jdk with the linked queue.");
    assertThat(Report.of(run, CONTENDERS, CONVENTIONS, null, 0.1).html())
        .containsSubsequence("Take cas with the task queue.", "id=\"speed\"");
  }

  @Test
  void tie_isCalledATie_andNoiseIsNotMistakenForOne() {
    addTrip("pool=cas queue=task", 2, 2.1, 1.9);
    addTrip("pool=split queue=task", 2.1, 2, 2);
    assertThat(advice().choice())
        .isEqualTo("A tie: take cas with the task queue or split with the task queue.");

    addTrip("pool=split queue=task", 1, 2, 9);
    assertThat(advice().choice()).contains("for want of data");
  }

  @Test
  void policyThatLeadsByRefusing_hasItsPriceBesideIt() {
    addLatency("pool=cas queue=task policy=abort", 52, 20_000, 21_000, 22_000);
    addLatency("pool=cas queue=task policy=caller-runs", 0, 900_000, 900_000, 900_000);

    assertThat(advice().toString())
        .containsSubsequence(
            "Take cas with the task queue under abort.",
            "p99 of 21000 us",
            "Under abort, 52% of the tasks are turned away",
            "If every task must run, take cas with the task queue under caller-runs");
  }

  @Test
  void policyThatTiesByRefusing_hasItsPriceToo() {
    addLatency("pool=cas queue=task policy=block", 0, 100, 105, 95);
    addLatency("pool=cas queue=task policy=discard", 9, 105, 100, 100);

    assertThat(advice().toString()).contains("A tie", "Under discard, 9% of the tasks");
  }

  /** Round by round, cas is the faster; but one fork makes its printed p99 the longer. */
  @Test
  void scoreAndSpeed_tellOneStory() {
    addLatency("pool=jdk queue=linked policy=abort", 0, 3900, 4000, 4100);
    addLatency("pool=cas queue=task policy=abort", 0, 600, 700, 19_700);

    Ranking.Entry ours =
        Ranking.of(CONVENTIONS.ranked().apply(run), CONTENDERS).get(0).entries().get(1);

    assertThat(ours.row().score()).isEqualTo(7000);
    assertThat(ours.speed().value())
        .isCloseTo(4000.0 / 7000, within(1e-9))
        .isBetween(ours.speed().low(), ours.speed().high());
  }

  @Test
  void burstScore_speaksForItsCells_butNotForOneWithMoreContenders() {
    for (String contender : List.of("pool=cas queue=task", "pool=jdk queue=linked")) {
      for (int threads : new int[] {1, 4}) {
        add(key("Throughput.burst", threads, "work=0 " + contender), "ops/us", 5, 6, 7);
        add(key("Throughput.burst", threads, "work=0 workers=16 " + contender), "ops/us", 5, 6, 7);
      }
    }
    assertThat(advice().work()).isEqualTo("Bursts of empty tasks, over few and many threads");

    add(key("Throughput.burst", 4, "work=0 pool=forkjoin queue=own"), "ops/us", 50, 61, 70);
    assertThat(Advisor.on(run, CONTENDERS))
        .extracting(Recommendation::choice)
        .hasSize(2)
        .contains("Take forkjoin.");
  }
}
