package dev.poolbench.sizer.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.sizer.choose.PoolSettings;
import dev.poolbench.sizer.search.Performance;
import dev.poolbench.sizer.search.PoolSizes;
import dev.poolbench.sizer.search.PoolSizes.Size;
import dev.poolbench.sizer.search.SizingAdvice;
import dev.poolbench.sizer.search.SizingResult.Infeasible;
import dev.poolbench.sizer.search.SizingResult.Plan;
import dev.poolbench.sizer.search.SizingResult.Point;
import dev.poolbench.sizer.search.SizingResult.Reasons;
import dev.poolbench.sizer.search.TaskGroup;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every figure of the advice is different, so that one in the wrong place shows. */
class OutputTest {
  private static final String MARKUP = "<b>\"slow\"\n";
  private static final SizingAdvice ONE_POOL =
      new SizingAdvice(
          List.of(group("")), plan(new Size(17, 230)), Optional.empty(), List.of(), List.of());
  private static final SizingAdvice TWO_POOLS =
      new SizingAdvice(
          List.of(group("quick"), group(MARKUP)),
          new Infeasible("the cause"),
          Optional.of(plan(new Size(3, 41), new Size(19, 57))),
          List.of(),
          List.of());

  private static TaskGroup group(String kind) {
    return new TaskGroup(kind, 40_000_000, 100, 5e6, 0, 9_000_000);
  }

  private static Plan plan(Size... pools) {
    PoolSizes sizes = new PoolSizes(List.of(pools));
    List<Point> byLoad =
        Stream.of(1.0, 1.25, 1.5, 2.0)
            .map(
                load ->
                    new Point(
                        load,
                        sizes,
                        figures(sizes, 8 * load),
                        figures(sizes, 12 * load),
                        load < 1.5))
            .toList();
    List<Reasons> reasons = Collections.nCopies(pools.length, new Reasons("", ""));
    return new Plan(sizes, reasons, "a trace", byLoad, byLoad.subList(0, 1), 1.25, List.of());
  }

  /** Each group's p99 is 100 ms above that of the group before. */
  private static List<Performance> figures(PoolSizes sizes, double p99Millis) {
    return IntStream.range(0, sizes.pools().size())
        .mapToObj(
            group ->
                new Performance(
                    2_000_000, Math.round((p99Millis + 100 * group) * 1e6), 700, 0.05, 0))
        .toList();
  }

  private static JsonNode json(String text) throws IOException {
    return new ObjectMapper().readTree(text);
  }

  @Test
  void json_holdsTheSizeAndOnlyTheFixedLoads() throws IOException {
    JsonNode json = json(AdviceJson.of(ONE_POOL, "cas"));

    assertThat(json.get("workers").asInt()).isEqualTo(17);
    assertThat(json.get("queueCapacity").asInt()).isEqualTo(230);
    assertThat(json.get("headroom").asDouble()).isEqualTo(1.25);
    assertThat(json.findValuesAsText("load")).containsExactly("1.0", "1.5", "2.0");
    assertThat(json.at("/loads/1/measured"))
        .isEqualTo(
            json("{\"p50Millis\":2.0,\"p99Millis\":18.0,\"goodput\":700.0,\"rejected\":0.05}"));
    assertThat(json.at("/loads/1/estimated/p99Millis").asDouble()).isEqualTo(12);
  }

  @Test
  void json_ofSeparatePools_leavesTheTopLevelToOnePool() throws IOException {
    JsonNode json = json(AdviceJson.of(TWO_POOLS, "cas"));

    assertThat(json.get("feasible").asBoolean()).isTrue();
    assertThat(json.get("workers").isNull()).isTrue();
    assertThat(json.get("reason").asText()).isEqualTo("the cause");
    assertThat(json.at("/separatePools/pools/1/kind").asText()).isEqualTo(MARKUP);
    assertThat(json.at("/separatePools/pools/1/workers").asInt()).isEqualTo(19);
    assertThat(json.at("/separatePools/loads/3/measured/p99Millis").asDouble()).isEqualTo(112);
  }

  @Test
  void text_showsTheSize_andEachMeasurementBeforeItsEstimate() {
    assertThat(AdviceText.of(ONE_POOL, "cas"))
        .containsSubsequence(": 17\n", ": 230\n", "25%")
        .containsPattern("1\\.50?x .* 18[.0]* \\(12[.0]*\\) +700 \\(700\\) +5[.0]* ");
  }

  @Test
  void code_buildsEachPool_andKeepsAKindOutOfTheSyntax() {
    PoolCode code = PoolCode.of(TWO_POOLS, TWO_POOLS.best().orElseThrow().sizes(), "lock");

    assertThat(code.poolbench().get(0)).contains(".size(3).queueCapacity(41)");
    assertThat(code.poolbench().get(1))
        .contains(".name(\"-b-slow-\")", "Variant.LOCK", ".size(19).queueCapacity(57)");
    assertThat(code.jdk().get(1)).contains("(19, 19,", "(57)").hasLineCount(1);
  }

  @Test
  void code_hasTheSpringPropertiesOfEachExecutor() {
    PoolCode sized = PoolCode.of(ONE_POOL, ONE_POOL.best().orElseThrow().sizes(), "cas");
    ExecutorCode lanes = ExecutorCode.of(PoolSettings.of("cas", "lanes", "block", new Size(3, 7)));
    ExecutorCode jdk =
        ExecutorCode.of(PoolSettings.of("jdk", "linked", "caller-runs", new Size(3, 7)));

    assertThat(sized.boot())
        .containsExactly(
            "spring.task.execution.pool.core-size=17",
            "spring.task.execution.pool.max-size=17",
            "spring.task.execution.pool.queue-capacity=230");
    assertThat(lanes.spring())
        .containsExactly(
            "poolbench.pools.main.size=3",
            "poolbench.pools.main.queue-capacity=7",
            "poolbench.pools.main.queue=lanes",
            "poolbench.pools.main.policy=block",
            "poolbench.pools.main.block-timeout=10s",
            "poolbench.task-executor=main");
    assertThat(lanes.java().get(0)).contains(".queue(new LaneQueue<>(7)).policy(Rejections.block(");
    assertThat(jdk.java().get(0)).endsWith("<>(7), new ThreadPoolExecutor.CallerRunsPolicy());");
  }

  @Test
  void page_chartsEachGroupsOwnFigures() throws IOException {
    List<PlanPage.Chart> charts =
        new PlanPage(TWO_POOLS, "cas").chartsOf(TWO_POOLS.best().orElseThrow());

    assertThat(charts).hasSize(8);
    assertThat(json(charts.get(4).data()).get("answer")).isEqualTo(json("[19.0,112.0]"));
    assertThat(json(charts.get(6).data()).at("/estimated/3")).isEqualTo(json("[2.0,116.0]"));
    assertThat(json(charts.get(6).data()).get("target").asDouble()).isEqualTo(40);
  }

  @Test
  void page_holdsTheCode_andEscapesAKind() {
    assertThat(new PlanPage(TWO_POOLS, "cas").render())
        .contains(".size(19).queueCapacity(57)", "&lt;b&gt;", "data-chart=")
        .doesNotContain(MARKUP);
  }

  @Test
  void infeasibleAdvice_givesTheCauseAndNoPool() {
    SizingAdvice none =
        new SizingAdvice(
            List.of(group("")),
            new Infeasible("the cause"),
            Optional.empty(),
            List.of(),
            List.of());

    assertThat(
            List.of(
                AdviceText.of(none, "cas"),
                AdviceJson.of(none, "cas"),
                new PlanPage(none, "cas").render()))
        .allSatisfy(
            output -> assertThat(output).contains("the cause").doesNotContain("ThreadPool"));
  }
}
