package dev.poolbench.sizer.choose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.sizer.search.PoolSizes.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

/** Made-up trials of 1,000 tasks, with 3% of noise and a target of 50 ms. */
class StandingTest {
  private static final Size ADVISED = new Size(8, 40);

  private final Random random = new Random(1);
  private final List<Standing> standings = new ArrayList<>();

  private LoadFigures figures(double load, double p99Millis, double rejected, double goodput) {
    return new LoadFigures(
        load,
        Stream.generate(
                () -> {
                  Histogram latency = new Histogram(3);
                  latency.recordValue(
                      Math.round(1e6 * p99Millis * (1 + 0.03 * random.nextGaussian())));
                  double late = p99Millis > 50 ? 500 : 1000 * rejected;
                  return new ContenderTrial(
                      latency,
                      List.of(late),
                      List.of(1000L),
                      rejected,
                      0,
                      false,
                      false,
                      1000 * load,
                      goodput,
                      1,
                      8);
                })
            .limit(5)
            .toList());
  }

  private void add(
      boolean current, String pool, String policy, Size size, double p99, double rejected) {
    PoolSettings settings =
        PoolSettings.of(pool, ContenderList.usualQueues(pool).get(0), policy, size);
    LoadFigures overload =
        settings.policy().equals("abort") ? figures(2, 45, 0.4, 1200) : figures(2, 900, 0, 1300);
    standings.add(
        new Standing(
            new ContenderPool(settings, current, null), figures(1, p99, rejected, 1000), overload));
  }

  private String answer() {
    return ChoiceSentences.of(Standing.ranked(standings));
  }

  @Test
  void amongTies_theUsersOwnWins() {
    add(true, "jdk", "abort", ADVISED, 20.5, 0.001);
    add(false, "jdk", "caller-runs", ADVISED, 20, 0);
    add(false, "cas", "abort", ADVISED, 19.5, 0);

    assertThat(answer()).contains("No contender is measurably better", "the pools tie.");
  }

  @Test
  void tooFewWorkers_areNamedAsTheCause_andTheGrowingDelayIsShown() {
    add(true, "jdk", "caller-runs", new Size(2, 1000), 700, 0);
    add(false, "jdk", "caller-runs", ADVISED, 20, 0);
    add(false, "jdk", "abort", ADVISED, 20, 0);
    add(false, "cas", "caller-runs", ADVISED, 20, 0);

    assertThat(answer())
        .contains(
            "misses the target",
            "Take jdk/linked with 8 workers, a capacity of 40 and caller-runs",
            "comes from the size.",
            "the pools tie, so keep your pool",
            "your executor falls ever further behind",
            "To bound that delay, take jdk/linked with 8 workers, a capacity of 40 and abort");
  }

  @Test
  void aFasterPool_isNamedAsTheCause() {
    add(true, "jdk", "abort", ADVISED, 40, 0);
    add(false, "cas", "abort", ADVISED, 10, 0);

    assertThat(answer()).contains("Take cas/task", "comes from the pool.", "The pool matters");
  }

  @Test
  void aPolicyThatLosesNothing_isNamedAsTheCause() {
    add(true, "jdk", "abort", ADVISED, 20, 0.008);
    add(false, "jdk", "caller-runs", ADVISED, 25, 0);

    assertThat(answer()).contains("comes from the policy.");
  }

  @Test
  void target_comesFirst_thenTheShareRejected_thenTheP99() {
    add(false, "jdk", "abort", ADVISED, 5, 0.3);
    add(false, "lock", "abort", ADVISED, 10, 0.008);
    add(false, "split", "abort", ADVISED, 40, 0);
    add(false, "cas", "abort", ADVISED, 30, 0);

    assertThat(Standing.ranked(standings))
        .map(it -> it.settings().pool())
        .containsExactly("cas", "split", "lock", "jdk");
  }

  @Test
  void ifAllMiss_noneIsAdvised() {
    add(false, "jdk", "abort", ADVISED, 90, 0);

    assertThat(answer()).startsWith("No contender meets the target.");
  }

  @Test
  void list_hasTheUsersOwnOnce_thenTheSameResized_andNoPolicyWithoutABound() {
    PoolSettings now = PoolSettings.of("jdk", "array", "caller-runs", new Size(2, 9));
    ContenderList list = new ContenderList(List.of("cas", "forkjoin"), List.of(), List.of("abort"));

    assertThat(list.at(ADVISED, ContenderPool.current(now)))
        .map(
            it ->
                it.settings().name() + " " + it.settings().workers() + " " + it.settings().policy())
        .containsExactly(
            "jdk/array 2 caller-runs",
            "jdk/array 8 caller-runs",
            "jdk/array 8 abort",
            "cas/task 8 abort",
            "cas/lanes 8 abort",
            "forkjoin 8 none");
    assertThat(list.at(new Size(2, 9), ContenderPool.current(now))).hasSize(5);
  }
}
