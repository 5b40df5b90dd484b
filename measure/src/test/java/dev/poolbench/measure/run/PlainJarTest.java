package dev.poolbench.measure.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.report.Layout;
import dev.poolbench.measure.report.Report;
import dev.poolbench.measure.run.launch.JarLauncher;
import dev.poolbench.measure.run.schedule.MeasurementEngine;
import dev.poolbench.measure.run.schedule.Plan;
import dev.poolbench.measure.run.schedule.RunSettings;
import dev.poolbench.measure.run.schedule.RunSummary;
import dev.poolbench.measure.run.schedule.Scheduler;
import dev.poolbench.measure.run.store.GateFolder;
import dev.poolbench.measure.run.store.Machine;
import dev.poolbench.measure.stats.Comparison;
import dev.poolbench.measure.stats.Component;
import dev.poolbench.measure.stats.Contenders;
import dev.poolbench.measure.stats.Tolerances;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From two JMH jars that hold nothing of ours to a verdict and a page. */
class PlainJarTest {
  private static final String BRIEF = " -wi 0 -i 2 -r 10ms -jvmArgs -XX:TieredStopAtLevel=1";

  @TempDir Path folder;

  /** Does what a JMH that is killed has done by then. */
  public static final class Killed {
    public static void main(String[] arguments) throws IOException {
      Files.createFile(Path.of(arguments[arguments.length - 1]));
      System.exit(137);
    }
  }

  private GateFolder store;

  private RunSummary run(int rounds, String arguments, Side... sides) throws Exception {
    String brief = arguments.contains("-wi") ? BRIEF.replace(" -wi 0", "") : BRIEF;
    List<String> words = List.of((arguments + brief).split(" "));
    store = new GateFolder(folder.resolve("out"), List.of(sides), Machine.describe(words, rounds));
    return Scheduler.run(
        new Plan(Stream.of(sides).map(Side::allRows).toList(), rounds, false),
        RunSettings.forJars(MeasurementEngine.FORKS, null, row -> row),
        new JarLauncher(JarLauncher.flagsOf(words), folder, store::logOf),
        store,
        System.err);
  }

  @Test
  void slowerJar_isMeasured_judged_andShown() throws Exception {
    Side fast = Jars.of(folder, "base");
    Side slow = Jars.of(folder, "candidate", "slow");

    assertThat(run(2, "Plain.spin", fast, slow).failures()).isEmpty();
    Run base = store.read(fast);
    Run candidate = store.read(slow);

    assertThat(Comparison.of(base, candidate, Tolerances.of(0.1), null))
        .singleElement()
        .satisfies(
            change -> {
              assertThat(change.basis()).isEqualTo("paired");
              // The work is 10,000 times as much, which no stall of the machine can hide.
              assertThat(change.ratio().value()).isLessThan(1);
            });
    Contenders methods = new Contenders(List.of(), "", new Component("", "", ""));
    Layout layout =
        new Layout(
            Run::primary,
            (run, contenders) -> List.of(),
            new Layout.Metrics("cpu", "cpu", "bytes", "", "refused"),
            List.of(),
            run -> List.of());
    assertThat(Report.of(candidate, methods, layout, base, 0.1).html())
        .contains("Before and after", "Plain.spin", "tokens=100");
  }

  @Test
  void killedFork_leavesNoEmptyResultFile() throws Exception {
    Side side = Jars.of(folder, "base", Killed.class);

    assertThatThrownBy(() -> run(1, "Plain.spin", side)).hasMessageContaining("exited with 137");
    assertThat(folder.resolve("out/base")).isDirectoryNotContaining("glob:**/{round-*,.fork}.json");
  }

  @Test
  void jarWhoseOnlyBenchmarkThrows_hasNoRows_butItsFolderStillOpens() throws Exception {
    Side side = Jars.of(folder, "candidate", "breaks-100");

    assertThat(run(1, "Plain.spin -wi 1 -w 10ms", side).failures()).containsKey(side.allRows());
    assertThat(store.read(side).rows()).isEmpty();
  }

  @Test
  void benchmarkThatThrows_isNamed_andGivesNoScore() throws Exception {
    Side side = Jars.of(folder, "candidate", "breaks-7");

    assertThat(run(1, "Plain.spin -p tokens=7,8 -v SILENT", side).failures())
        .hasSize(1)
        .asString()
        .contains("Plain.spin", "tokens=7", "candidate", "IllegalStateException: planted");
    assertThat(store.read(side).primary())
        .extracting(row -> row.key().paramText())
        .containsExactly("tokens=8");
  }
}
