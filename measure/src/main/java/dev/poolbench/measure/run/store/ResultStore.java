package dev.poolbench.measure.run.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.measure.io.OutputFile;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.ForkResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;

/** Gathers what a run's JVMs measure. A subclass lays it out in a folder. */
public abstract class ResultStore {
  private final Path folder;

  // Guarded by this, since Ctrl-C saves from a thread of its own.
  private final List<ForkResult> forks = new ArrayList<>();
  private final Map<Selection, String> failures = new LinkedHashMap<>();
  private Environment environment;

  ResultStore(Path folder, Environment environment) {
    this.folder = folder;
    this.environment = environment;
  }

  public Path folder() {
    return folder;
  }

  public synchronized void add(ForkResult fork) {
    forks.add(fork);
    fork.failures().forEach(failures::putIfAbsent);
  }

  /** Forgets the results of rows that will be measured anew. Their failures stand. */
  public synchronized void discard(Selection rows) {
    forks.removeIf(fork -> fork.asked().equals(rows));
  }

  /** The first cause of each failure. */
  public synchronized Map<Selection, String> failures() {
    return new LinkedHashMap<>(failures);
  }

  /** Adds a fact to the environment that is saved with the results. */
  public synchronized void record(String name, String value) {
    environment = environment.with(name, value);
  }

  public abstract void save() throws IOException;

  synchronized Environment environment() {
    return environment;
  }

  /** In the order of their rounds. */
  synchronized List<ForkResult> forksOf(Side side) {
    return forks.stream()
        .filter(fork -> fork.asked().side().equals(side))
        .sorted(Comparator.comparingInt(ForkResult::round))
        .toList();
  }

  /** The forks of such a row that happened to pass are no fair sample. */
  synchronized boolean hasFailed(Side side, RowKey row) {
    return failures.keySet().stream().anyMatch(it -> it.side().equals(side) && it.covers(row));
  }

  static void write(List<RunResult> results, ResultFormatType format, Path file)
      throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    ResultFormatFactory.getInstance(format, new PrintStream(text, true, UTF_8)).writeOut(results);
    OutputFile.replace(file, text.toString(UTF_8));
  }
}
