package dev.poolbench.measure.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.Comparison;
import dev.poolbench.measure.compare.Tolerances;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.JarLauncher;
import dev.poolbench.measure.run.launch.Launcher;
import dev.poolbench.measure.run.schedule.Budget;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real JVMs from plain JMH jars, too brief to measure anything. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class SlicesTest {
  @TempDir Path folder;

  private Side base;
  private Side candidate;
  private GateFolder store;

  @BeforeEach
  void makeJars() throws IOException {
    base = Jars.of(folder, "base");
    candidate = Jars.of(folder, "candidate", "broken");
  }

  private RunSummary run(int rounds, Budget budget, String arguments) throws Exception {
    Plan plan = new Plan(List.of(base.allRows(), candidate.allRows()), rounds, false);
    List<String> words = new ArrayList<>(List.of(arguments.split(" ")));
    words.addAll(List.of("-jvmArgsPrepend", "-Xmx32m", "-jvmArgsAppend", "-Dshared=" + folder));
    store =
        new GateFolder(
            folder.resolve("out"), List.of(base, candidate), Machine.describe(words, rounds));
    Launcher launcher = new JarLauncher(JarLauncher.flagsOf(words), folder, store::logOf);
    return Scheduler.run(
        plan,
        RunSettings.forJars(MeasurementEngine.SLICES, budget, row -> row),
        launcher,
        store,
        System.err);
  }

  /** The JVM of each turn. Two that ran at once would look like very many turns. */
  private List<String> turnsIn(String diary) throws IOException {
    List<String> calls = Files.readAllLines(folder.resolve(diary));
    return IntStream.range(0, calls.size())
        .filter(i -> i == 0 || !calls.get(i).equals(calls.get(i - 1)))
        .mapToObj(calls::get)
        .toList();
  }

  @Test
  void jvms_takeTurns_oneAtATime_andTheirResultsSaySo() throws Exception {
    RunSummary outcome = run(3, null, "signsIn -p name=a -wi 0 -i 2 -r 100ms");

    assertThat(outcome.failures()).isEmpty();
    assertThat(outcome.notes()).isEmpty();
    List<String> turns = turnsIn("a");
    // Six JVMs have eight slices each. A JVM may draw two turns in a row, but never three.
    assertThat(turns).hasSizeBetween(6 * 4, 6 * 8);
    assertThat(turns.stream().distinct()).hasSize(6);
    assertThat(turns.subList(turns.size() - 8, turns.size()).stream().distinct())
        .as("two JVMs for each side live together")
        .hasSize(4);
    Run results = store.read(base);
    assertThat(results.primary()).singleElement().matches(row -> results.isSliced(row.key()));
    assertThat(results.environments().get(0).facts()).containsEntry("engine", "slices");
    assertThat(folder.resolve("out/base/round-001.json"))
        .as("a fork inherits none of the flags that speed up its host")
        .content()
        .contains("-Xmx32m")
        .doesNotContain("UsePerfData", "poolbench.inherited");
    assertThat(Comparison.of(results, store.read(candidate), Tolerances.of(0.1), null))
        .extracting(Change::basis)
        .containsExactly("paired");
  }

  @Test
  @Tag("slow")
  void budget_goesToTheUndecidedRow_untilItIsDecided() throws Exception {
    Budget budget =
        Budget.of(
            Duration.ofHours(1),
            () ->
                store.read(base).primary().stream()
                    .filter(row -> row.key().param("name").equals("b") && row.samples().size() < 4)
                    .map(row -> new Budget.Undecided(row.key()))
                    .toList());

    RunSummary outcome = run(999, budget, "signsIn -wi 0 -i 1 -r 10ms");

    assertThat(store.read(candidate).primary())
        .extracting(row -> row.key().param("name") + row.samples().size())
        .containsExactly("a3", "b5");
    assertThat(outcome.notes()).singleElement().asString().startsWith("2 of 2 rows were decided");
    assertThat(Comparison.of(store.read(base), store.read(candidate), Tolerances.of(0.1), null))
        .extracting(Change::basis)
        .containsOnly("sequential");
  }

  @ParameterizedTest
  @CsvSource({"SLOWER, 2", "FAR_SLOWER, 6"})
  @Tag("slow")
  void budgetThatIsSpent_stillGivesTwoRounds_andASuspectSix(Budget.Look look, int rounds)
      throws Exception {
    RowKey row = RowKey.of(Odd.class.getName() + ".signsIn", 1).with("name", "a");
    RowKey asRead = new RowKey(row.benchmark(), "", "thrpt", 1, row.params());

    RunSummary outcome =
        run(
            999,
            Budget.of(Duration.ofMillis(1), () -> List.of(new Budget.Undecided(asRead, look, 1))),
            "signsIn -p name=a -wi 0 -i 1 -r 10ms");

    assertThat(store.read(base).rows().get(asRead).samples()).hasSize(rounds);
    assertThat(outcome.notes()).singleElement().asString().startsWith("0 of 1 rows were decided");
    assertThat(outcome.timeForARound().apply(asRead)).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "once -i 1, Odd.once, single shot",
    "refills -i 1 -r 10ms, Odd.refills, per-iteration set-up",
    "spins -i 2 -r 10ms, Odd.spins, keeps using the CPU",
    "locks -i 2 -r 10ms, Odd.locks, two JVMs at once",
    "crawls -i 1 -r 200ms, Odd.crawls, longer than a slice",
    "signsIn -p name=a -i 1 -r 10ms -jvmArgs -Xmx4000g, Odd.signsIn, memory",
    "signsIn -p name=a -i 1 -r 10ms -bs 2, Odd.signsIn, batches",
    "signsIn -p name=a -i 1 -r 10ms -wm BULK, every row, -wm"
  })
  @Tag("slow")
  void whatCannotBeSliced_runsInWholeForks_andSaysWhy(String arguments, String row, String reason)
      throws Exception {
    RunSummary outcome = run(1, null, "-wi 0 " + arguments);

    assertThat(outcome.failures()).isEmpty();
    assertThat(outcome.notes()).singleElement().asString().contains("whole forks", row, reason);
    for (Side side : List.of(base, candidate)) {
      Run results = store.read(side);
      assertThat(results.primary()).singleElement().matches(it -> !results.isSliced(it.key()));
    }
  }

  @Test
  void workThatRecoversSlowlyFromAWait_runsInWholeForks() throws Exception {
    RunSummary outcome = run(2, null, "coolsDown -wi 1 -w 700ms -i 1 -r 400ms");

    assertThat(outcome.notes()).singleElement().asString().contains("slower after each wait");
    assertThat(store.read(base).primary())
        .singleElement()
        .matches(row -> row.samples().size() == 2);
  }

  @Test
  void rowThatCannotBeListed_isStillMeasured() throws Exception {
    RunSummary outcome = run(1, null, "needsItsFlags signsIn -p name=a -wi 0 -i 1 -r 10ms");

    assertThat(outcome.notes()).singleElement().asString().contains("does not list all");
    assertThat(store.read(candidate).primary()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"dies, exit code 9", "hangs, hung for", "flakes, planted"})
  void jvmThatFails_failsItsOwnRow_byName(String benchmark, String cause) throws Exception {
    RunSummary outcome = run(1, null, benchmark + " signsIn -p name=a -wi 0 -i 2 -r 10ms -to 3s");

    assertThat(outcome.failures())
        .hasSize(1)
        .asString()
        .contains("Odd." + benchmark, "candidate", cause);
    assertThat(store.read(base).primary()).hasSize(2);
    assertThat(store.read(candidate).primary())
        .extracting(row -> row.key().method())
        .containsExactly("signsIn");
  }
}
