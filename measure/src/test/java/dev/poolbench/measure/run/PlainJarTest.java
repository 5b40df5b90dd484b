package dev.poolbench.measure.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.JarLauncher;
import dev.poolbench.measure.run.schedule.MeasurementEngine;
import dev.poolbench.measure.run.schedule.Plan;
import dev.poolbench.measure.run.schedule.RunSettings;
import dev.poolbench.measure.run.schedule.RunSummary;
import dev.poolbench.measure.run.schedule.Scheduler;
import dev.poolbench.measure.run.store.GateFolder;
import dev.poolbench.measure.run.store.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of failures in JMH jars that hold nothing of ours, when -wm keeps our hooks out. */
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
    List<String> words = List.of((arguments + brief + " -wm INDI").split(" "));
    store = new GateFolder(folder.resolve("out"), List.of(sides), Machine.describe(words, rounds));
    return Scheduler.run(
        new Plan(Stream.of(sides).map(Side::allRows).toList(), rounds, false),
        RunSettings.forJars(MeasurementEngine.FORKS, null, row -> row),
        new JarLauncher(JarLauncher.flagsOf(words), folder, store::logOf),
        store,
        System.err);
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
