package dev.poolbench.measure.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.poolbench.measure.run.Jars;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar, alone in a folder of its own. */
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

  @Test
  void jar_holdsOnlyMeasureAndItsLibraries() throws Exception {
    String allowed =
        "(META-INF/versions/\\d+/)?(dev/poolbench/measure|org/openjdk/jmh|joptsimple|picocli|gg/jte"
            + "|com/fasterxml/jackson|org/apache/commons|org/HdrHistogram)/.*";
    try (JarFile jar = new JarFile(JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .contains("dev/poolbench/measure/cli/GateJar.class")
          .filteredOn(name -> !name.matches(allowed))
          .isEmpty();
    }
  }
}
