package dev.poolbench.measure.run.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.Side;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Describes where a run is made. */
public final class Machine {
  /** Where a build may record its commit in a jar. */
  private static final String COMMIT_ENTRY = "META-INF/commit";

  private static final String UNKNOWN = "unknown";

  private Machine() {}

  public static Environment describe(List<String> arguments, int rounds) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(Environment.RUN, UUID.randomUUID().toString());
    facts.put(Environment.STARTED, Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    facts.put("cpu", cpuModel());
    facts.put("cores", String.valueOf(Runtime.getRuntime().availableProcessors()));
    facts.put("os", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
    facts.put(Environment.COMMIT, commitOf(Side.thisJar().jar()));
    facts.put("arguments", String.join(" ", arguments));
    facts.put(Environment.ROUNDS, String.valueOf(rounds));
    return new Environment(facts);
  }

  private static String cpuModel() {
    return Stream.of(outputOf("lscpu"), outputOf("sysctl", "machdep.cpu.brand_string"))
        .flatMap(List::stream)
        .filter(line -> line.startsWith("Model name:") || line.startsWith("machdep"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse(System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", UNKNOWN));
  }

  /** The checkout around a jar may have moved on since the build, or be another project's. */
  static String commitOf(Path jar) {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      ZipEntry entry = zip.getEntry(COMMIT_ENTRY);
      String commit =
          entry == null ? "" : new String(zip.getInputStream(entry).readNBytes(100), UTF_8);
      return commit.isBlank() ? UNKNOWN : commit.strip();
    } catch (IOException notAJar) {
      return UNKNOWN;
    }
  }

  /** Nothing, if the program is missing or fails. */
  private static List<String> outputOf(String... command) {
    try (BufferedReader output =
        new ProcessBuilder(command)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start()
            .inputReader()) {
      return output.lines().toList();
    } catch (IOException e) {
      return List.of();
    }
  }
}
