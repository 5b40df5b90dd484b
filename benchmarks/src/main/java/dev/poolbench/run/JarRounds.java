package dev.poolbench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.results.BadInputException;
import dev.poolbench.results.Environment;
import dev.poolbench.results.Row;
import dev.poolbench.results.RowKey;
import dev.poolbench.results.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs two JMH jars in turn, one fork of each benchmark per round, so that the machine's drift hits
 * both alike.
 *
 * @param folder gets a folder of result files for each side, and their logs
 */
public record JarRounds(List<String> jmhArguments, int rounds, Path folder) {
  /** Refuses the JMH flags that the rounds set themselves. */
  public static void checkArguments(List<String> jmhArguments) {
    for (String argument : jmhArguments) {
      if (argument.matches("--?(f|rf|rff|out)(=.*)?")) {
        throw new BadInputException(
            argument + " is set by the gate itself; --rounds gives the number of forks");
      }
    }
  }

  /** The two sides' results, in the order of the jars. */
  public List<Run> run(Path baseJar, Path candidateJar) throws IOException, InterruptedException {
    List<Path> jars = List.of(baseJar, candidateJar);
    List<Path> sides = List.of(folder.resolve("base"), folder.resolve("candidate"));
    Environment shared = Machine.describe(jmhArguments, rounds);
    for (Path side : sides) {
      shared.writeTo(Files.createDirectory(side));
    }
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    Progress progress = new Progress(System.err, 2 * rounds);
    for (int round = 1; round <= rounds; round++) {
      // The order alternates, so that a steady trend favours neither.
      for (int side : List.of(round % 2, 1 - round % 2)) {
        progress.starting("round " + round + " of " + jars.get(side));
        runOnce(jars.get(side), sides.get(side).resolve("round-%03d.json".formatted(round)));
      }
    }
    return List.of(complete(Run.read(sides.get(0))), complete(Run.read(sides.get(1))));
  }

  private void runOnce(Path jar, Path results) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                jar.toString()));
    command.addAll(jmhArguments);
    command.addAll(List.of("-f", "1", "-rf", "json", "-rff", results.toString()));
    Path log = Path.of(results.toString().replaceFirst("\\.json$", ".log"));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    // Our own jar also makes a run folder each time. Keep those together, apart from both sides.
    builder.environment().put(RunFolder.PARENT_VARIABLE, folder.resolve("runs").toString());
    int exitCode = builder.start().waitFor();
    try {
      Run.read(results);
    } catch (BadInputException e) {
      String firstLine = new String(Files.readAllBytes(log), UTF_8).lines().findFirst().orElse("");
      throw new BadInputException(
          "%s gave no results and exited with %d: %s (see %s)"
              .formatted(jar, exitCode, firstLine, log));
    }
  }

  /**
   * A benchmark that failed in some rounds is left out, since the rounds that passed are no fair
   * sample of it.
   */
  private Run complete(Run side) {
    Map<RowKey, Row> rows = new LinkedHashMap<>(side.rows());
    rows.values().removeIf(row -> row.key().isPrimary() && row.forks().size() < rounds);
    return new Run(side.name(), rows, side.environments());
  }
}
