package dev.poolbench.sizer.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.Arrivals;
import dev.poolbench.sizer.load.Distribution;
import dev.poolbench.sizer.load.LoadResult;
import dev.poolbench.sizer.load.Tasks;
import dev.poolbench.sizer.load.Work;
import dev.poolbench.sizer.output.AdviceJson;
import dev.poolbench.sizer.output.AdviceText;
import dev.poolbench.sizer.output.PlanPage;
import dev.poolbench.sizer.search.SizingResult.Plan;
import dev.poolbench.sizer.search.Targets.Target;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizerTest {
  private static final Work EXAMPLE = new Work(200_000, 5_000_000);
  private static final long MILLISECOND = 1_000_000;

  /** Pools that are quick where the rule says, and a generator that sends this share in time. */
  private record Scripted(Rule quick, double sent, boolean takesCapacity, int nesting)
      implements Trials {
    Scripted(Rule quick, double sent) {
      this(quick, sent, true, 0);
    }

    interface Rule {
      boolean holds(int workers, double load);
    }

    @Override
    public Duration length() {
      return Duration.ofSeconds(4);
    }

    @Override
    public List<LoadResult> run(SizingProblem workload, double load, PoolSizes sizes) {
      return IntStream.range(0, workload.groups().size())
          .mapToObj(
              group -> {
                Histogram total = new Histogram(2);
                boolean fast = quick.holds(sizes.workers(sizes.poolOf(group)), load);
                total.recordValue((fast ? 10 : 10_000) * MILLISECOND);
                Histogram lag = new Histogram(2);
                lag.recordValue(Math.round((1 - sent) * 4000 * MILLISECOND));
                Histogram service = new Histogram(3);
                service.recordValue(Math.round(workload.groups().get(group).meanNanos()));
                return new LoadResult(
                    total, total, service, lag, 4, 8000, Math.round(8000 * sent), 8000, 0, 0);
              })
          .toList();
    }
  }

  private static Trials quickFrom(int enough) {
    return new Scripted((workers, load) -> workers >= enough, 1);
  }

  static SizingProblem workload(
      double rate, Distribution distribution, Work mean, int targetMillis) {
    return SizingProblem.of(
        new RandomTraffic(new Arrivals(rate, 1), Tasks.ofOneKind(distribution.around(mean))),
        new Targets(List.of(new Target("", Duration.ofMillis(targetMillis)))));
  }

  private static SizingProblem example() {
    return workload(2000, Distribution.FIXED, EXAMPLE, 40);
  }

  private static SizingProblem mixed(String quickKind, int quickMillis) {
    Tasks tasks =
        (nanos, random) ->
            random.nextInt(4) == 0
                ? new Arrival<>(nanos, 1, new Work(0, 200 * MILLISECOND))
                : new Arrival<>(nanos, 0, new Work(0, MILLISECOND));
    return SizingProblem.of(
        new RandomTraffic(new Arrivals(800, 1), tasks),
        new Targets(
            List.of(
                new Target(quickKind, Duration.ofMillis(quickMillis)),
                new Target("slow", Duration.ofSeconds(2)))));
  }

  private static SizingAdvice advise(SizingProblem workload, Trials trials) {
    return new Sizer(workload, ThroughputLimit.ofCores(2), trials, true)
        .advise(List.of(), List.of());
  }

  @ParameterizedTest
  @CsvSource({"1, 12", "12, 12", "13, 13", "17, 17"})
  void workers_areTheFewestThatBothEstimateAndRunsAccept(int enough, int expected) {
    Plan plan = (Plan) advise(example(), quickFrom(enough)).onePool();

    assertThat(plan.sizes().allWorkers()).isEqualTo(expected);
    assertThat(plan.byLoad()).allMatch(at -> at.estimated().get(0).p99Nanos() < 40 * MILLISECOND);
    assertThat(plan.byLoad().get(plan.byLoad().size() - 1).estimated().get(0).goodput())
        .isCloseTo(expected / 0.0052, withinPercentage(2));
  }

  @ParameterizedTest
  @CsvSource({"1.05, 1", "1.1, 1.0625", "1.3, 1.25", "1.7, 1.625", "9, 2"})
  void headroom_isALoadThatATrialSurvived(double survives, double headroom) {
    SizingAdvice advice =
        advise(example(), new Scripted((workers, load) -> workers >= 30 && load <= survives, 1));

    assertThat(advice.best().orElseThrow().headroom()).isEqualTo(headroom);
  }

  /** A short trial ends long before the queue of an overloaded pool is two seconds long. */
  @Test
  void headroom_endsWhereThePoolCannotKeepUp_thoughItsTrialsPass() {
    SizingProblem loose = workload(1000, Distribution.FIXED, new Work(0, 5 * MILLISECOND), 2000);
    Plan plan = advise(loose, quickFrom(1)).best().orElseThrow();

    assertThat(plan.sizes().allWorkers()).isEqualTo(6);
    assertThat(plan.headroom()).isEqualTo(1.125);
  }

  @Test
  void infeasible_saysWhy() {
    Work fiveMillis = new Work(0, 5 * MILLISECOND);

    assertThat(advise(workload(100, Distribution.EXPONENTIAL, fiveMillis, 20), quickFrom(1)))
        .asString()
        .containsPattern("own p99 is (22.9|23)");
    assertThat(
            advise(workload(3000, Distribution.FIXED, new Work(MILLISECOND, 0), 40), quickFrom(1)))
        .asString()
        .contains("3.00 cores");
    assertThat(advise(example(), new Scripted((workers, load) -> true, 0.5)))
        .asString()
        .contains("generator could not keep up");
    assertThat(advise(example(), quickFrom(9999))).asString().contains("p99 was still");
    assertThat(
            new Sizer(example(), new ThroughputLimit(2, 1500), quickFrom(1), false)
                .advise(List.of(), List.of()))
        .asString()
        .contains("no number of workers completed more than 1500");
  }

  @Test
  void quickTasksBehindSlowOnes_getAPoolOfTheirOwn() throws IOException {
    SizingAdvice advice = advise(mixed("quick", 14), quickFrom(1));
    JsonNode json = new ObjectMapper().readTree(AdviceJson.of(advice, "cas"));

    assertThat(json.at("/separatePools/pools").findValuesAsText("kind"))
        .containsExactly("quick", "slow");
    assertThat(json.at("/separatePools/pools/0/workers").asInt()).isOne();
    assertThat(json.at("/separatePools/pools/1/workers").asInt())
        .isBetween(42, json.path("workers").asInt() - 5);
    assertThat(AdviceText.of(advice, "cas"))
        .contains("Workers for quick: 1\n", "Separate pools do better", ".name(\"slow\")");
  }

  @Test
  void separatePools_areNotAdvised_unlessTheirTrialsNeedFewerWorkers() {
    assertThat(advise(mixed("quick", 1500), quickFrom(1)).separatePools()).isEmpty();

    SizingAdvice advice = advise(mixed("quick", 14), quickFrom(30));

    assertThat(advice.separatePools()).isEmpty();
    assertThat(advice.findings()).singleElement().asString().contains("did no better");
  }

  @Test
  void kind_staysTextInThePageAndTheCode() {
    SizingAdvice advice = advise(mixed("\");exit();</script><img>", 14), quickFrom(1));

    assertThat(new PlanPage(advice, "cas").render())
        .contains("&lt;img&gt;")
        .doesNotContain("<img>");
    assertThat(AdviceText.of(advice, "cas")).contains(".name(\"-exit-script-img-\")");
  }

  @Test
  void workThatNearlyFillsTheCores_getsAWorkerForEach_thoughItHasNoMargin() {
    SizingProblem full = workload(920, Distribution.FIXED, new Work(2 * MILLISECOND, 0), 500);

    SizingAdvice advice = advise(full, new Scripted((workers, load) -> load <= 1, 1));

    assertThat(advice.meetsTarget()).isTrue();
    assertThat(advice.best().orElseThrow().sizes().allWorkers()).isEqualTo(2);
  }

  @Test
  void planWhoseLastTrialMisses_doesNotMeetTheTarget() {
    SizingAdvice advice = advise(example(), new Scripted((workers, load) -> load > 1, 1));

    assertThat(advice.meetsTarget()).isFalse();
    assertThat(AdviceText.of(advice, "cas")).startsWith("Not feasible");
  }

  @Test
  void poolWithItsOwnQueue_getsNoCapacityPolicyOrCode() throws IOException {
    SizingAdvice advice = advise(example(), new Scripted((workers, load) -> true, 1, false, 0));
    JsonNode json = new ObjectMapper().readTree(AdviceJson.of(advice, "forkjoin"));

    assertThat(json.get("queueCapacity").isNull()).isTrue();
    assertThat(AdviceText.of(advice, "forkjoin"))
        .contains("Queue capacity: not advised")
        .doesNotContain("Policy:", "ThreadPool");
  }

  @ParameterizedTest
  @CsvSource({"1", "3"})
  void requestThatWaitsForItsTasks_getsTooShortAQueueForADeadlock(int nesting) {
    SizingProblem requests =
        SizingProblem.of(
            new RandomTraffic(
                new Arrivals(200, 1), Tasks.ofOneKind(random -> new Work(0, 5 * MILLISECOND, 3))),
            new Targets(List.of(new Target("", Duration.ofSeconds(1)))));

    Plan plan =
        advise(requests, new Scripted((workers, load) -> true, 1, true, nesting))
            .best()
            .orElseThrow();

    assertThat(requests.busyWorkers()).isCloseTo(3, withinPercentage(1));
    assertThat(plan.sizes().capacity(0) * nesting).isBetween(1, plan.sizes().workers(0) - 1);
    assertThat(plan.byLoad().get(0).estimated().get(0).rejected()).isLessThan(0.001);
  }
}
