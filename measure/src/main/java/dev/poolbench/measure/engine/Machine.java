package dev.poolbench.measure.engine;

import dev.poolbench.measure.model.Environment;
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

/** Describes where a run is made. */
public final class Machine {
  private static final String UNKNOWN = "unknown";

  private Machine() {}

  public static Environment describe(List<String> arguments, int rounds) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(Environment.RUN, UUID.randomUUID().toString());
    facts.put("started", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    facts.put("cpu", cpuModel());
    facts.put("cores", String.valueOf(Runtime.getRuntime().availableProcessors()));
    facts.put("os", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
    facts.put("commit", commit());
    facts.put("arguments", String.join(" ", arguments));
    facts.put("rounds", String.valueOf(rounds));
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

  /** The commit of the checkout that holds the jar. */
  private static String commit() {
    Path jar = ThisJar.path().toAbsolutePath();
    return outputOf(
            "git",
            "-C",
            String.valueOf(jar.getParent()),
            "describe",
            "--always",
            "--dirty",
            "--abbrev=12")
        .stream()
        .findFirst()
        .orElse(UNKNOWN);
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
