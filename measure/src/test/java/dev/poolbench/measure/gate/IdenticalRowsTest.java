package dev.poolbench.measure.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.compare.Change;
import dev.poolbench.measure.compare.ToleranceRules;
import dev.poolbench.measure.compare.Verdict;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.report.ChangeTable;
import dev.poolbench.measure.report.Format;
import dev.poolbench.measure.run.launch.DiscoveredRow;
import dev.poolbench.measure.run.launch.JarLauncher;
import dev.poolbench.measure.run.launch.RowStarter;
import dev.poolbench.measure.run.schedule.MeasurementEngine;
import dev.poolbench.measure.run.schedule.Plan;
import dev.poolbench.measure.run.schedule.RowInspector;
import dev.poolbench.measure.run.schedule.RunSettings;
import dev.poolbench.measure.run.schedule.RunSummary;
import dev.poolbench.measure.run.schedule.Scheduler;
import dev.poolbench.measure.run.store.GateFolder;
import dev.poolbench.measure.run.store.Machine;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each known way for a slowdown to hide from a comparison of classes, in real jars and JVMs. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class IdenticalRowsTest {
  /** The condition is first asked after the warm-up. A sleep is a million times an empty call. */
  private static final String SLOW_IF =
      """
      if (!iteration.getType().name().equals("MEASUREMENT")) return;
      if (known == null) known = CONDITION;
      if (known) Thread.sleep(20);""";

  @TempDir Path folder;

  private static Project slowIf(String condition) {
    return new Project(SLOW_IF.replace("CONDITION", condition));
  }

  private static String textOf(String resource) {
    return "new String(Bench.class.getResourceAsStream(\"/" + resource + "\").readAllBytes())";
  }

  private static String cause(boolean slow) {
    return "public static boolean isSlow() { return " + slow + "; }";
  }

  /** A project that differs only in one place, by whether it is slow. */
  record HidingPlace(String name, Function<Boolean, Project> project) {
    @Override
    public String toString() {
      return name;
    }
  }

  static List<HidingPlace> hidingPlaces() {
    return List.of(
        new HidingPlace(
            "a class that loads late",
            slow -> slowIf("Late.isSlow()").withClass("app/Late", cause(slow))),
        new HidingPlace(
            "a constant of a class that never loads",
            slow ->
                slowIf("Limits.SLOW")
                    .withClass("app/Limits", "static final boolean SLOW = " + slow + ";")),
        new HidingPlace(
            "a dependency on the Class-Path",
            slow -> slowIf("Library.isSlow()").withClass("lib/app/Library", cause(slow))),
        new HidingPlace(
            "a multi-release entry",
            slow ->
                slowIf("Late.isSlow()")
                    .withAttribute("Multi-Release", "true")
                    .withClass("app/Late", cause(false))
                    .withClass("META-INF/versions/11/app/Late", cause(slow))),
        new HidingPlace(
            "the manifest",
            slow ->
                slowIf("Late.isSlow()")
                    .withAttribute("Multi-Release", slow.toString())
                    .withClass("app/Late", cause(false))
                    .withClass("META-INF/versions/11/app/Late", cause(true))),
        new HidingPlace(
            "a class that only one jar has",
            slow ->
                slowIf("Class.forName(Bench.class.getModule(), \"app.Extra\") != null")
                    .withClass(slow ? "app/Extra" : "app/Other", "")),
        new HidingPlace(
            "a class that is read as bytes",
            slow ->
                slowIf(textOf("app/Data.class") + ".contains(\"is true\")")
                    .withClass("app/Data", "String text = \"is " + slow + "\";")),
        new HidingPlace(
            "a resource, such as a native library",
            slow ->
                slowIf(textOf("native/libwork.so") + ".equals(\"true\")")
                    .with("native/libwork.so", slow.toString())),
        new HidingPlace(
            "a file beside the jar",
            slow ->
                slowIf(
                        "java.nio.file.Files.exists(java.nio.file.Path.of(Bench.class.getProtectionDomain()"
                            + ".getCodeSource().getLocation().toURI().resolve(\"main/slow/Native.java\")))")
                    .with(slow ? "slow/Native.java" : "fast/Native.java", "")),
        new HidingPlace(
            "a service file",
            slow ->
                slowIf("java.util.ServiceLoader.load(Object.class).stream().count() > 0")
                    .withClass("app/Plugin", "")
                    .with("META-INF/services/java.lang.Object", slow ? "app.Plugin" : "")),
        new HidingPlace(
            "a flag in @Fork",
            slow ->
                slowIf("Boolean.getBoolean(\"slow\")")
                    .replacing("app/Bench.java", "-Dslow=false", "-Dslow=" + slow)));
  }

  @ParameterizedTest
  @MethodSource("hidingPlaces")
  void slowdown_isMeasuredAndCaught(HidingPlace place) throws Exception {
    Change change = firstRoundOf(place.project().apply(false), place.project().apply(true));

    assertThat(change.verdict()).isEqualTo(Verdict.SLOWER);
    assertThat(change.timesAsBad()).isGreaterThan(10);
  }

  @Test
  void unloadedClasses_debugInformation_andBuildStamps_makeNoDifference() throws Exception {
    Function<String, Project> stamped =
        stamp ->
            slowIf("Late.isSlow()")
                .withClass(
                    "app/Late",
                    "\n".repeat(stamp.length())
                        + "static boolean isSlow() { boolean "
                        + stamp
                        + " = false; return "
                        + stamp
                        + "; }")
                .withClass(
                    "app/Unrelated",
                    "int "
                        + stamp
                        + "; @org.openjdk.jmh.annotations.CompilerControl(org.openjdk.jmh.annotations.CompilerControl.Mode.EXCLUDE) void "
                        + stamp
                        + "() {}")
                .with("META-INF/maven/app/app/pom.properties", stamp)
                .with("git.properties", stamp)
                .withAttribute("Build-Jdk", stamp);

    Change change = firstRoundOf(stamped.apply("monday"), stamped.apply("wednesday"));

    assertThat(change.verdict()).isEqualTo(Verdict.SAME);
    assertThat(change.basis()).isEqualTo("identical");
    assertThat(change.candidate().samples()).hasSize(1);
    assertThat(ChangeTable.render(List.of(change), Format.TABLE, ChangeTable.UNTIMED))
        .as("it shows no scores")
        .doesNotContain("base", "candidate");
  }

  /** With one round and two iterations there is no usable error, so the plain tolerance decides. */
  private Change firstRoundOf(Project before, Project after) throws Exception {
    Side base = new Side("base", before.build(folder.resolve("a")));
    Side candidate = new Side("candidate", after.build(folder.resolve("b")));
    // As a rate, the score is not swamped by the one call that asks the condition.
    List<String> words = List.of("-bm thrpt -wi 1 -w 10ms -i 2 -r 10ms".split(" "));
    GateFolder store =
        new GateFolder(folder.resolve("out"), List.of(base, candidate), Machine.describe(words, 1));
    ToleranceRules rules = ToleranceRules.DEFAULT;
    GateResults results =
        new GateResults(store, base, candidate, key -> key, rules, rules.forScores(), null);
    PrintStream progress = System.err;
    try (GateInspector inspector = new GateInspector(results, false, null, progress)) {
      RunSummary outcome =
          Scheduler.run(
              new Plan(List.of(base.allRows(), candidate.allRows()), 1, false),
              RunSettings.forJars(MeasurementEngine.FORKS, null, key -> key),
              new JarLauncher(JarLauncher.flagsOf(words), folder, store::logOf),
              store,
              System.err,
              new OnlyIdentity(inspector));
      assertThat(outcome.failures()).isEmpty();
    }
    return results.changes().get(0);
  }

  private record OnlyIdentity(GateInspector real) implements RowInspector {
    @Override
    public boolean areIdentical(List<DiscoveredRow> rows, RowStarter starter) {
      return real.areIdentical(rows, starter);
    }

    @Override
    public List<DiscoveredRow> furtherRows(List<DiscoveredRow> all) {
      return List.of();
    }

    @Override
    public Optional<String> whySlicesMislead(List<DiscoveredRow> rows, RowStarter starter) {
      return Optional.empty();
    }

    @Override
    public void explain(List<DiscoveredRow> rows, RowStarter starter) {}
  }
}
