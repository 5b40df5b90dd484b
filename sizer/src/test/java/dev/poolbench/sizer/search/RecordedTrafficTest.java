package dev.poolbench.sizer.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.poolbench.sizer.load.Arrival;
import dev.poolbench.sizer.load.LoadResult;
import dev.poolbench.sizer.load.Work;
import dev.poolbench.sizer.search.Targets.Target;
import dev.poolbench.sizer.trace.Trace;
import dev.poolbench.sizer.trace.Traces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedTrafficTest {
  private static final long BURST_AT = 171_000_000_000L;

  private static Trace trace;

  /** For 300 s, 10 ms tasks of two kinds take turns every 10 ms. Once, 200 more come together. */
  @BeforeAll
  static void record(@TempDir Path folder) throws IOException {
    StringBuilder rows = new StringBuilder("arrival_ms,duration_ms,kind\n");
    for (int task = 0; task < 30_000; task++) {
      rows.append(10 * task).append(task % 2 == 0 ? ",10,a.Read\n" : ",10,a.Db$Write\n");
    }
    rows.append((BURST_AT / 1_000_000 + ",10,a.Read\n").repeat(200));
    trace = Traces.read(Files.writeString(folder.resolve("t.csv"), rows), null);
  }

  private static Targets targets(String... kinds) {
    return new Targets(
            Stream.of(kinds).map(kind -> new Target(kind, Duration.ofMillis(60))).toList())
        .forKinds(trace.kindNames());
  }

  private static List<Arrival<Work>> played(Traffic traffic, double load) {
    List<Arrival<Work>> all = new ArrayList<>();
    traffic.forSimulation(load).forEachRemaining(all::add);
    return all;
  }

  @Test
  void moreLoad_growsTheBurstWhereItWas() {
    List<Arrival<Work>> twice = played(RecordedTraffic.of(trace, 2, targets(""), 0), 1);

    assertThat(twice).hasSize(2 * trace.size());
    assertThat(twice.stream().filter(task -> task.nanos() == BURST_AT)).hasSizeBetween(400, 402);
  }

  @Test
  void lessLoad_keepsTheMixOfKinds() {
    List<Arrival<Work>> half =
        played(RecordedTraffic.of(trace, 0.5, targets("read", "Write"), 0), 1);

    assertThat(half.stream().mapToInt(Arrival::group).average().orElseThrow())
        .isCloseTo(0.5, within(0.02));
  }

  /** The burst is under 1% of the trace, so a p99 over all of it would not see it. */
  @Test
  void estimate_servesTheHardestStretch() {
    Trials tenSeconds =
        new Trials() {
          @Override
          public Duration length() {
            return Duration.ofSeconds(10);
          }

          @Override
          public List<LoadResult> run(SizingProblem workload, double load, PoolSizes sizes) {
            throw new AssertionError();
          }
        };
    SizingProblem whole =
        SizingProblem.of(RecordedTraffic.of(trace, 1, targets(""), 0), targets(""));

    WorkerEstimate estimate = WorkerEstimate.of(whole, 1, tenSeconds).orElseThrow();

    assertThat(played(estimate.stretch().traffic(), 1)).hasSize(1200);
    // All but a dozen of the burst's 210 must end within 50 ms, which is five tasks a worker.
    assertThat(estimate.sizes().allWorkers()).isBetween(40, 53);
  }

  @Test
  void kindsAndTargets_mustMatch() {
    assertThat(targets("Write", "", "A.READ").all())
        .map(Target::kind)
        .containsExactly("Write", "A.READ");
    assertThatThrownBy(() -> targets("Write")).hasMessageContaining("'a.Read' has no target");
    assertThatThrownBy(() -> targets("ead", ""))
        .hasMessageContaining("kinds are a.Read, a.Db$Write");
  }
}
