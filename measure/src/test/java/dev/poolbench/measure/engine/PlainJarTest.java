package dev.poolbench.measure.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.measure.model.Cell;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.report.Layout;
import dev.poolbench.measure.report.Report;
import dev.poolbench.measure.stats.Comparison;
import dev.poolbench.measure.stats.Component;
import dev.poolbench.measure.stats.Contenders;
import dev.poolbench.measure.stats.Tolerances;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

  private OtherJars launcher(Plan plan, String arguments) throws IOException {
    return new OtherJars(
        plan,
        List.of(
            (arguments + (arguments.contains("-wi") ? BRIEF.replace(" -wi 0", "") : BRIEF))
                .split(" ")),
        folder.resolve("out"));
  }

  @Test
  void slowerJar_isMeasured_judged_andShown() throws Exception {
    Plan plan =
        new Plan(List.of(Jars.of(folder, "base"), Jars.of(folder, "candidate", "slow")), 2, false);
    OtherJars launcher = launcher(plan, "Plain.spin");

    assertThat(
            Rounds.run(plan, Design.forJars(Engine.FORKS, null, row -> row), launcher, System.err)
                .failures())
        .isEmpty();
    Run base = launcher.results(plan.cells().get(0));
    Run candidate = launcher.results(plan.cells().get(1));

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
    Cell cell = Jars.of(folder, "base", Killed.class);
    OtherJars launcher = launcher(new Plan(List.of(cell), 1, false), "Plain.spin");

    assertThatThrownBy(() -> launcher.fork(cell, 0)).hasMessageContaining("exited with 137");
    assertThat(folder.resolve("out/base")).isDirectoryNotContaining("glob:**/round-*.json");
  }

  @Test
  void jarWhoseOnlyBenchmarkThrows_hasNoRows_butItsFolderStillOpens() throws Exception {
    Cell cell = Jars.of(folder, "candidate", "breaks-100");
    OtherJars launcher = launcher(new Plan(List.of(cell), 1, false), "Plain.spin -wi 1 -w 10ms");

    assertThat(launcher.fork(cell, 0)).containsKey(cell);
    assertThat(launcher.results(cell).rows()).isEmpty();
  }

  @Test
  void benchmarkThatThrows_isNamed_andGivesNoScore() throws Exception {
    Plan plan = new Plan(List.of(Jars.of(folder, "candidate", "breaks-7")), 1, false);
    OtherJars launcher = launcher(plan, "Plain.spin -p tokens=7,8 -v SILENT");

    assertThat(
            Rounds.run(plan, Design.forJars(Engine.FORKS, null, row -> row), launcher, System.err)
                .failures())
        .hasSize(1)
        .asString()
        .contains("Plain.spin", "tokens=7", "candidate", "IllegalStateException: planted");
    assertThat(launcher.results(plan.cells().get(0)).primary())
        .extracting(row -> row.key().paramText())
        .containsExactly("tokens=8");
  }
}
