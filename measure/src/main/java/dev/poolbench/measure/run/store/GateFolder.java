package dev.poolbench.measure.run.store;

import dev.poolbench.measure.io.EnvironmentFile;
import dev.poolbench.measure.io.OutputFolder;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.ForkResult;
import dev.poolbench.measure.run.launch.JmhParams;
import dev.poolbench.measure.run.launch.RowStarter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.results.format.ResultFormatType;

/** The folder of a gate: one for each side, with a JSON file and a log for each round. */
public final class GateFolder extends ResultStore {
  public static final String BASE = "base";
  public static final String CANDIDATE = "candidate";

  /** Rows finish in a shuffled order. */
  private static final Comparator<BenchmarkResult> BY_NAME =
      Comparator.comparing(
          fork -> JmhParams.rowOf(fork.getParams()),
          Comparator.comparing(RowKey::benchmark)
              .thenComparing(RowKey::mode)
              .thenComparing(RowKey::conditions));

  private final List<Side> sides;
  private final Map<Side, String> commits = new HashMap<>();

  /** What each file holds, so that only those that have changed are written again. */
  private final Map<Path, List<BenchmarkResult>> written = new HashMap<>();

  /** The results go into the chosen folder, or without a choice into a new one. */
  public GateFolder(@Nullable Path chosen, List<Side> sides, Environment environment)
      throws IOException {
    super(OutputFolder.create(chosen), environment);
    this.sides = sides;
    for (Side side : sides) {
      Files.createDirectory(folderOf(side));
      commits.put(side, Machine.commitOf(side.jar()));
    }
    save();
  }

  private Path folderOf(Side side) {
    return folder().resolve(side.name());
  }

  private Path fileOf(Side side, int round, String extension) {
    return folderOf(side).resolve("round-%03d.%s".formatted(round + 1, extension));
  }

  public Path logOf(Side side, int round) {
    return round == RowStarter.NO_ROUND
        ? folderOf(side).resolve("checks.log")
        : fileOf(side, round, "log");
  }

  public synchronized void recordCommit(Side side, String commit) {
    commits.put(side, commit);
  }

  /** Notes in the row's results that both sides ran the same code. */
  public synchronized void markIdentical(Selection row) {
    for (ForkResult fork : forksOf(row.side())) {
      if (fork.asked().equals(row)) {
        fork.results()
            .forEach(
                it ->
                    it.addBenchmarkResult(
                        new ScalarResult(Run.IDENTICAL, 1, "#", AggregationPolicy.MAX)));
        written.replace(fileOf(row.side(), fork.round(), "json"), List.of());
      }
    }
  }

  @Override
  public synchronized void save() throws IOException {
    Map<Path, List<BenchmarkResult>> files = new HashMap<>();
    for (Side side : sides) {
      EnvironmentFile.write(
          environment().with(Environment.COMMIT, commits.getOrDefault(side, "")), folderOf(side));
      for (ForkResult fork : forksOf(side)) {
        Path file = fileOf(side, fork.round(), "json");
        fork.results().forEach(it -> files.computeIfAbsent(file, any -> new ArrayList<>()).add(it));
      }
    }
    for (Path file : written.keySet()) {
      if (!files.containsKey(file)) {
        Files.delete(file);
      }
    }
    for (Map.Entry<Path, List<BenchmarkResult>> file : files.entrySet()) {
      if (!file.getValue().equals(written.get(file.getKey()))) {
        List<RunResult> rows =
            file.getValue().stream()
                .sorted(BY_NAME)
                .map(fork -> new RunResult(fork.getParams(), List.of(fork)))
                .toList();
        write(rows, ResultFormatType.JSON, file.getKey());
      }
    }
    written.clear();
    written.putAll(files);
  }

  /** The saved rows that failed in no round, and that every round of the whole jar gave. */
  public synchronized Run read(Side side) throws IOException {
    if (written.keySet().stream().noneMatch(file -> file.startsWith(folderOf(side)))) {
      return new Run(folderOf(side).toString(), new LinkedHashMap<>(), List.of());
    }
    long rounds = forksOf(side).stream().filter(fork -> fork.asked().isWholeJar()).count();
    Run run = ResultFiles.read(folderOf(side));
    run.rows().values().removeIf(row -> row.key().isPrimary() && row.samples().size() < rounds);
    run.rows().keySet().removeIf(row -> hasFailed(side, row));
    return run;
  }
}
