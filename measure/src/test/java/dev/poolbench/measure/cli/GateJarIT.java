package dev.poolbench.measure.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.gate.Project;
import dev.poolbench.measure.run.Jars;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built jar, alone in a folder of its own. */
@Timeout(300)
@Execution(ExecutionMode.CONCURRENT)
class GateJarIT {
  private static final Path JAR = Path.of(System.getProperty("jar"));

  @TempDir Path folder;

  private Invocation gateJar(String line) throws Exception {
    List<String> command = new ArrayList<>(Invocation.jarCommand(line));
    command.set(command.indexOf(JAR.toString()), "gate.jar");
    return Invocation.ofProgram(folder, command);
  }

  @Test
  void slowerJar_isMeasured_judged_andShown() throws Exception {
    Files.copy(JAR, folder.resolve("gate.jar"));
    Jars.of(folder, "a");
    Jars.of(folder, "b", "slow");

    // Two rounds need not decide, but with --strict only "same" or "faster" would pass.
    Invocation gate =
        gateJar(
            "gate a.jar b.jar --rounds 2 --strict --format json --out out -- Plain.spin -wi 0 -i 2 -r 10ms -jvmArgs -XX:TieredStopAtLevel=1");

    assertThat(gate.exitCode()).as(gate.err()).isOne();
    assertThat(new ObjectMapper().readTree(gate.out()))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.path("basis").asText()).isEqualTo("paired");
              // The work is 10,000 times as much, which no stall of the machine can hide.
              assertThat(row.path("ratio").asDouble(1)).isLessThan(1);
            });
    assertThat(gateJar("report out/base out/candidate").exitCode()).isZero();
    assertThat(folder.resolve("report.html"))
        .content(UTF_8)
        .contains("Before and after", "Plain.spin", "tokens=100");
  }

  private Invocation gate(Project base, Project candidate, String rest) throws Exception {
    base.build(folder.resolve("a"));
    candidate.build(folder.resolve("b"));
    return Invocation.ofProgram(
        folder, Invocation.jarCommand("gate a/bench.jar b/bench.jar --out out " + rest));
  }

  /** The candidate imitates work that only slices slow, by sleeping when its iteration is cut. */
  @Test
  @Tag("slow")
  void slowdownThatOnlySlicesShow_isOverruledByWholeForks() throws Exception {
    Invocation gate =
        gate(
            new Project("Thread.sleep(1);"),
            new Project("Thread.sleep(iteration.getCount() > 1 ? 100 : 1);"),
            "--tolerance 900% -- -wi 0 -i 1 -r 50ms");

    assertThat(gate.exitCode()).as(gate.out() + gate.err()).isZero();
    assertThat(gate.out()).contains("In whole forks", "clearly less of a slowdown");
    assertThat(folder.resolve("out/candidate/round-001.json")).content().doesNotContain("slices");
  }

  @Test
  @Tag("slow")
  void furtherTolerances_measureWhatTheyNeed() throws Exception {
    Project project = new Project("");
    Invocation gate =
        gate(
            project,
            project,
            "--alloc-tolerance 5% --latency-tolerance 5% --format csv -- -wi 0 -i 1 -r 10ms");

    assertThat(gate.exitCode()).as(gate.err()).isZero();
    assertThat(gate.out()).contains("run:gc.alloc.rate.norm,avgt", "run:p0.99,sample");
    assertThat(Invocation.ofProgram(folder, Invocation.jarCommand("gate out")).out())
        .contains("identical");
  }

  @Test
  @Tag("slow")
  void measureAll_measuresIdenticalRows_andEachJvmHasItsOwnProfile() throws Exception {
    Project project = new Project("");
    Invocation gate =
        gate(
            project,
            project,
            "--measure-all --rounds 2 --tolerance Bench=9999% -- -wi 0 -i 1 -r 10ms -prof jfr");

    assertThat(gate.out()).as(gate.err()).contains("Bench.run").doesNotContain("identical");
    assertThat(
            FileUtils.listFiles(
                folder.resolve("out/profiles").toFile(), new String[] {"jfr"}, true))
        .hasSize(4);
  }

  @Test
  @Tag("slow")
  void rowThatFallsBackDuringItsTurns_staysBrief_andCanBeIdentical() throws Exception {
    Project project = new Project("Thread.sleep(210);");
    Invocation gate = gate(project, project, "-- -wi 0");

    assertThat(gate.out()).as(gate.err()).contains("identical", "longer than a slice");
    assertThat(folder.resolve("out/base/round-001.json")).content().contains("\"200000 us\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--engine forks -- -wi 0", "-- -wm BULK"})
  void killedGate_leavesNoWholeFork(String flags) throws Exception {
    new Project("new java.io.File(\"running\").mkdir(); Thread.sleep(600_000);")
        .build(folder.resolve("a"));
    Process gate =
        new ProcessBuilder(Invocation.jarCommand("gate a/bench.jar a/bench.jar " + flags))
            .directory(folder.toFile())
            .start();
    await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(folder.resolve("running")));
    List<ProcessHandle> jvms = gate.descendants().toList();

    gate.destroyForcibly();

    assertThat(jvms).hasSize(2);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> jvms.stream().noneMatch(Invocation::isRunning));
  }

  @Test
  void jar_holdsOnlyMeasureAndItsLibraries() throws Exception {
    String allowed =
        "(META-INF/versions/\\d+/)?(dev/poolbench/measure|org/openjdk/jmh|joptsimple|picocli|gg/jte"
            + "|org/objectweb/asm|one|com/fasterxml/jackson|org/apache/commons|org/HdrHistogram)/.*";
    try (JarFile jar = new JarFile(JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .contains("dev/poolbench/measure/cli/GateJar.class")
          .filteredOn(name -> !name.matches(allowed))
          .isEmpty();
    }
  }
}
