package dev.poolbench.measure.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.ClasspathLauncher;
import dev.poolbench.measure.run.launch.JmhArguments;
import dev.poolbench.measure.run.launch.SharedJvmLauncher;
import dev.poolbench.measure.run.schedule.MeasurementEngine;
import dev.poolbench.measure.run.schedule.Plan;
import dev.poolbench.measure.run.schedule.RunSettings;
import dev.poolbench.measure.run.schedule.RunSummary;
import dev.poolbench.measure.run.schedule.Scheduler;
import dev.poolbench.measure.run.schedule.TimeLimit;
import dev.poolbench.measure.run.store.Machine;
import dev.poolbench.measure.run.store.SuiteFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.profile.GCProfiler;

/** Real JVMs, too brief to measure anything. Alone, since it looks at all child processes. */
@Timeout(180)
@Isolated
class SharedJvmTest {
  @TempDir Path folder;

  private Run results;

  private RowKey row(String method, String contender, String kind) {
    return RowKey.of(Resident.class.getName() + "." + method, 1)
        .with("contender", contender)
        .with("kind", kind)
        .with("diary", folder.resolve("diary").toString());
  }

  private RunSummary run(int rounds, TimeLimit limit, String primer, RowKey... rows)
      throws Exception {
    JmhArguments arguments = new JmhArguments(List.of("-wi 0 -i 1 -r 50ms -to 2s".split(" ")));
    ClasspathLauncher forks =
        new ClasspathLauncher(
            arguments,
            new ClasspathLauncher.Extras(
                GCProfiler.class, List.of(), log -> log.lines().skip(2).findFirst()),
            new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    SharedJvmLauncher.Sharing sharing =
        new SharedJvmLauncher.Sharing(
            row -> row.param("contender"),
            row ->
                Optional.ofNullable(primer)
                    .map(kind -> row("singleShot", row.param("contender"), kind)),
            row -> true);
    SuiteFolder store =
        SuiteFolder.create(
            folder.resolve("out"),
            List.of(rows),
            arguments.options(),
            Machine.describe(List.of(), rounds));
    RunSummary summary =
        Scheduler.run(
            new Plan(Stream.of(rows).map(Side.thisJar()::select).toList(), rounds, false),
            new RunSettings(
                MeasurementEngine.SHARED,
                null,
                1,
                limit,
                row -> row.without(List.of("contender")),
                row -> Optional.empty()),
            new SharedJvmLauncher(forks, sharing, 9),
            store,
            System.err);
    results = ResultFiles.read(store.folder());
    assertThat(ProcessHandle.current().children()).as("JVMs left behind").isEmpty();
    return summary;
  }

  /** What each JVM ran, in order. */
  private Collection<List<String>> jvms() throws IOException {
    return Files.readAllLines(folder.resolve("diary")).stream()
        .map(line -> line.split(" ", 2))
        .collect(groupingBy(words -> words[0], mapping(words -> words[1], toList())))
        .values();
  }

  @Test
  void eachRound_givesAContenderOneJvm_whichIsPrimedFirst() throws Exception {
    run(2, null, "primer", row("work", "a", "x"), row("work", "a", "y"), row("work", "b", "x"));

    assertThat(jvms())
        .map(ran -> ran.get(0) + " " + new TreeSet<>(ran.subList(1, ran.size())))
        .containsExactlyInAnyOrder(
            "a primer [a x, a y]", "a primer [a x, a y]", "b primer [b x]", "b primer [b x]");
    assertThat(results.primary())
        .hasSize(3)
        .allMatch(row -> row.samples().size() == 2)
        .allMatch(row -> results.secondary(row.key(), Run.SHARED).isPresent());
  }

  @Test
  void rowWithOtherFlags_getsAnotherJvm() throws Exception {
    run(1, null, null, row("work", "a", "x"), row("withOtherFlags", "a", "y"));

    assertThat(jvms()).containsExactlyInAnyOrder(List.of("a x"), List.of("a y"));
  }

  @ParameterizedTest
  @CsvSource({"throws, planted", "dies, exit code 9", "hangs, hung for"})
  void rowThatFails_failsAlone(String kind, String cause) throws Exception {
    RunSummary summary =
        run(1, null, null, row("work", "a", "x"), row("work", "a", kind), row("work", "a", "y"));

    assertThat(summary.failures()).hasSize(1).asString().contains("kind=" + kind, cause);
    assertThat(results.primary()).map(row -> row.key().param("kind")).containsExactly("x", "y");
  }

  @Test
  void primerThatFails_costsNoRow() throws Exception {
    RunSummary summary = run(1, null, "dies", row("work", "a", "x"));

    assertThat(summary.failures()).isEmpty();
    assertThat(jvms()).containsExactlyInAnyOrder(List.of("a dies"), List.of("a x"));
  }

  @ParameterizedTest
  @CsvSource({"PT1H, 3", "PT0S, 1"})
  void timeThatIsLeft_goesToTheShortlist(Duration time, int roundsOfTheListed) throws Exception {
    TimeLimit limit = new TimeLimit(time, 1, () -> row -> row.param("contender").equals("b"));

    run(3, limit, null, row("work", "a", "x"), row("work", "b", "x"));

    assertThat(results.primary())
        .map(row -> row.samples().size())
        .containsExactly(1, roundsOfTheListed);
  }
}
