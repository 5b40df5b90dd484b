package dev.poolbench.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.bench.Scheduling;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.run.launch.JmhArguments;
import dev.poolbench.measure.run.schedule.Plan;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PlannerTest {
  private static Planner planner(String line) {
    return new Planner(new JmhArguments(List.of(line.split(" "))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Saturation -p capacity=0 -p pool=cas -p queue=task | never fills
      Saturation -p pool=forkjoin | no queue to fill
      Saturation -p pool=jdk -p queue=synchronous -p policy=discard-oldest | overflows the stack
      Throughput -p pool=cas -p capacity=100 | cannot hold
      Throughput -p pool=cas -p queue=array | needs a capacity
      Throughput -p pool=cas -p queue=java.util.concurrent.LinkedBlockingDeque | needs a capacity
      Throughput -p queue=lane | lanes, conversant, nor a class
      Throughput -p queue=java.util.ArrayDeque | not a BlockingQueue
      Removal -p pool=cas -p capacity=1000 -p waiting=1000 | cannot hold
      Removal -p pool=forkjoin | lacks the getters
      Monitored -p pool=jdk -p metrics=snapshot | only the getters
      Throughput -p pol=cas | capacity, pool, queue
      Throughput -p pool=cass | cas, lock, split
      Throughput -p workers=0 | from 1 to
      Nope | Throughput.burst
      """)
  void senselessRequest_isRefusedWithTheReason(String line, String reason) {
    assertThatThrownBy(() -> planner(line).plan(null))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void defaultSuite_hasNoEmptyCellInItsGrids_andRunsTheSchedulingSetOnEveryLeader() {
    List<RowKey> rows =
        new Planner(new JmhArguments(List.of()))
            .plan(Suite.DEFAULT).selections().stream().map(Selection::pattern).toList();

    assertThat(rows)
        .filteredOn(row -> row.family().equals("Throughput") && !row.param("capacity").equals("0"))
        .hasSize(4 * 4);
    assertThat(rows).filteredOn(row -> row.family().equals("Latency")).hasSize(3 * 4);
    assertThat(rows).filteredOn(row -> Scheduling.SET.contains(row.shortName())).hasSize(7 * 5);
  }

  @Test
  void poolWithItsOwnQueue_runsOnce() {
    Planner planner = planner("RoundTrip -p pool=forkjoin,jdk");

    assertThat(planner.plan(null).selections())
        .extracting(row -> row.pattern().param("queue"))
        .containsExactly("own", "task", "linked");
    assertThat(planner.skipped()).singleElement().asString().contains("brings its own queue");
  }

  @ParameterizedTest
  @EnumSource
  void shards_coverASuiteOnce_andKeepRivalsTogether(Suite suite) {
    Plan whole = new Planner(new JmhArguments(List.of())).plan(suite);
    List<List<Selection>> shards =
        IntStream.rangeClosed(1, 3).mapToObj(i -> new Shard(i, 3).of(whole).selections()).toList();

    assertThat(shards.stream().flatMap(List::stream))
        .containsExactlyInAnyOrderElementsOf(whole.selections());
    assertThat(
            shards.stream()
                .flatMap(
                    cells ->
                        cells.stream()
                            .map(row -> row.pattern().with("pool", "").with("queue", ""))
                            .distinct()))
        .doesNotHaveDuplicates();
  }
}
