package dev.poolbench.measure.engine;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.poolbench.measure.io.EnvironmentFile;
import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.Cell;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One jar's results: a JSON file and a log for each round, however its rows were run. */
final class SideFolder {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path folder;
  private final Map<Integer, Map<Cell, JsonNode>> rowsByRound = new HashMap<>();
  private Environment environment;

  SideFolder(Path folder, Environment environment) throws IOException {
    this.folder = Files.createDirectory(folder);
    this.environment = environment;
    EnvironmentFile.write(environment, folder);
  }

  Path results(int round) {
    return folder.resolve("round-%03d.json".formatted(round + 1));
  }

  Path log(int round) {
    return folder.resolve("round-%03d.log".formatted(round + 1));
  }

  synchronized void record(String name, String value) throws IOException {
    environment = environment.with(name, value);
    EnvironmentFile.write(environment, folder);
  }

  synchronized void addLog(int round, Path log) throws IOException {
    Files.write(log(round), Files.readAllBytes(log), CREATE, APPEND);
  }

  /** In the order of the rows' names, since they finish in a shuffled one. */
  synchronized void addRow(int round, Cell row, Path results, Timing timing) throws IOException {
    Map<Cell, JsonNode> rows =
        rowsByRound.computeIfAbsent(
            round,
            any ->
                new TreeMap<>(
                    Comparator.comparing((Cell cell) -> cell.key().benchmark())
                        .thenComparing(cell -> cell.key().mode())
                        .thenComparing(cell -> cell.key().conditions())));
    JsonNode forks = JSON.readTree(results.toFile());
    if (timing.sliced()) {
      forks.forEach(fork -> JsonSlices.join((ObjectNode) fork, timing));
    }
    rows.put(row, forks);
    ArrayNode all = JSON.createArrayNode();
    rows.values().forEach(file -> file.forEach(all::add));
    OutputFile.replace(results(round), all.toPrettyString() + "\n");
  }

  /** Empty if no fork has given a result. */
  synchronized Run read() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.anyMatch(file -> file.getFileName().toString().matches("round-.*\\.json"))
          ? ResultFiles.read(folder)
          : new Run(folder.toString(), new LinkedHashMap<>(), List.of());
    }
  }
}
