package dev.poolbench.measure.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.measure.io.EnvironmentFile;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.io.RunFolder;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Cell;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Forks any JMH jar through its own main class, which leaves it its own version of JMH and its own
 * flags. Each side gets a folder, with a result file and a log for each round.
 */
public final class OtherJars implements Launcher {
  private final List<String> jmhArguments;
  private final int rounds;
  private final Path folder;
  private final Set<Cell> failed = ConcurrentHashMap.newKeySet();

  /** The results go into the chosen folder, or without a choice into a new one. */
  public OtherJars(Plan plan, List<String> jmhArguments, @Nullable Path chosen) throws IOException {
    for (String argument : jmhArguments) {
      if (argument.matches("--?(f|rf|rff|out)(=.*)?")) {
        throw new BadInputException(
            argument + " is set by the gate itself; --rounds gives the number of forks");
      }
    }
    // The output only goes to a log, and a silent one would hide the failures.
    this.jmhArguments = new ArrayList<>(jmhArguments);
    for (int i = 0; i < jmhArguments.size(); i++) {
      if (isValueOf("v", i, jmhArguments)) {
        this.jmhArguments.set(i, jmhArguments.get(i).replaceFirst("(?i)silent", "NORMAL"));
      }
    }
    rounds = plan.rounds();
    folder = RunFolder.create(chosen);
    Environment shared = Machine.describe(jmhArguments, rounds);
    for (Cell cell : plan.cells()) {
      EnvironmentFile.write(
          shared.with(Machine.COMMIT, Machine.commitOf(cell.jar())),
          Files.createDirectory(folder.resolve(cell.side())));
    }
  }

  /** Whether the argument gives this flag's value, as in {@code -v SILENT} or {@code -v=SILENT}. */
  private static boolean isValueOf(String flag, int index, List<String> arguments) {
    return arguments.get(index).matches("--?" + flag + "=.*")
        || (index > 0 && arguments.get(index - 1).matches("--?" + flag));
  }

  @Override
  public Map<Cell, String> fork(Cell cell, int round) throws IOException, InterruptedException {
    Path results = folder.resolve(cell.side()).resolve("round-%03d.json".formatted(round + 1));
    Path log = results.resolveSibling("round-%03d.log".formatted(round + 1));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder = new ProcessBuilder(java, "-jar", cell.jar().toString());
    builder.command().addAll(jmhArguments);
    builder.command().addAll(List.of("-f", "1", "-rf", "json", "-rff", results.toString()));
    // Our own jar also makes a run folder each time. Keep those together, apart from both sides.
    builder.environment().put(RunFolder.PARENT_VARIABLE, folder.resolve("runs").toString());
    int exitCode = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
    Map<Cell, String> failures = failuresOf(cell, log);
    try {
      ResultFiles.read(results);
      if (exitCode != 0 && failures.isEmpty()) {
        failures.put(cell, "exited with %d (see %s)".formatted(exitCode, log));
      }
    } catch (BadInputException e) {
      // JMH creates the file as it starts. Left empty, it would keep the folder from being read.
      if (Files.exists(results) && Files.size(results) == 0) {
        Files.delete(results);
      }
      if (failures.isEmpty()) {
        String firstLine =
            new String(Files.readAllBytes(log), UTF_8).lines().findFirst().orElse("");
        throw new BadInputException(
            "%s gave no results and exited with %d: %s (see %s)"
                .formatted(cell.jar(), exitCode, firstLine, log));
      }
      failures.put(cell, "no benchmark gave a result (see " + log + ")");
    }
    return failures;
  }

  /** JMH's {@code -o} sends its output to a file of the user's instead of our log. */
  private Map<Cell, String> failuresOf(Cell cell, Path log) throws IOException {
    Map<Cell, String> failures = FailureLog.read(cell, log);
    for (int i = 0; i < jmhArguments.size() && failures.isEmpty(); i++) {
      if (isValueOf("o", i, jmhArguments)) {
        Path output = Path.of(jmhArguments.get(i).replaceFirst("^--?o=", ""));
        failures = Files.isRegularFile(output) ? FailureLog.read(cell, output) : failures;
      }
    }
    return failures;
  }

  /** Each fork has written its own file. */
  @Override
  public void save(Set<Cell> failedSoFar) {
    failed.addAll(failedSoFar);
  }

  @Override
  public Path folder() {
    return folder;
  }

  /** The rows that every round gave, and that failed in none. */
  public Run results(Cell cell) throws IOException {
    Run side = ResultFiles.read(folder.resolve(cell.side()));
    side.rows().values().removeIf(row -> row.key().isPrimary() && row.samples().size() < rounds);
    for (Cell failure : failed) {
      if (failure.side().equals(cell.side())) {
        side.rows().keySet().removeIf(key -> FailureLog.names(failure.key(), key));
      }
    }
    return side;
  }
}
