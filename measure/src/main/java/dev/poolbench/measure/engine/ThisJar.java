package dev.poolbench.measure.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolbench.measure.io.RunFolder;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Cell;
import dev.poolbench.measure.model.RowKey;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.output.TeeOutputStream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.Profiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Forks the benchmarks on this JVM's class path, and gathers one JMH result per cell and mode. */
public final class ThisJar implements Launcher {
  private static final String NO_UNIT = "---";
  private static final String FAILURE = "<failure>";

  /**
   * What the benchmarks' owner adds to each fork.
   *
   * @param profiler joins the user's
   * @param jvmFlags go before the user's
   * @param explainer puts the stack trace that a failed fork printed into one line
   */
  public record Extras(
      Class<? extends Profiler> profiler,
      List<String> jvmFlags,
      Function<String, Optional<String>> explainer) {}

  private final JmhFlags flags;
  private final Extras extras;
  private final boolean silent;
  private final RunFolder folder;
  private final PrintStream jmhLog;

  @GuardedBy("this")
  private final Map<Cell, Map<Mode, SortedMap<Integer, BenchmarkResult>>> finished =
      new LinkedHashMap<>();

  /** Results are listed in the order of these cells. */
  public ThisJar(
      List<Cell> cells,
      JmhArguments arguments,
      Extras extras,
      RunFolder folder,
      PrintStream jmhLog) {
    this.flags = arguments.flags();
    this.extras = extras;
    this.silent = arguments.options().verbosity().orElse(VerboseMode.NORMAL) == VerboseMode.SILENT;
    this.folder = folder;
    this.jmhLog = jmhLog;
    cells.forEach(cell -> finished.put(cell, new EnumMap<>(Mode.class)));
  }

  public static Path path() {
    return Path.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)[0]);
  }

  @Override
  public Map<Cell, String> fork(Cell cell, int round) {
    return fork(cell, round, flags, jmhLog, fork -> fork);
  }

  @Override
  public Map<Cell, String> fork(Cell row, int round, Hook hook) {
    JmhFlags hooked = hook.flags().apply(flags).with("bm", row.key().mode());
    if (!hook.timing().sliced()) {
      return fork(row, round, hooked, jmhLog, fork -> fork);
    }
    // Kept back, so that the logs of JVMs that take turns do not mingle.
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    try {
      return fork(
          row,
          round,
          hooked,
          new PrintStream(log, true, UTF_8),
          fork -> JmhResults.joinSlices(fork, hook.timing()));
    } finally {
      jmhLog.print(log.toString(UTF_8));
    }
  }

  private Map<Cell, String> fork(
      Cell cell, int round, JmhFlags given, PrintStream log, UnaryOperator<BenchmarkResult> edit) {
    JmhFlags profiled =
        new JmhFlags(
            Stream.concat(given.words().stream(), Stream.of("-prof", extras.profiler().getName()))
                .toList());
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    OutputStream both = silent ? printed : new TeeOutputStream(log, printed);
    try {
      Collection<RunResult> results =
          run(profiled, cell, round, new PrintStream(both, true, UTF_8));
      // An exception of a class that only the fork has cannot be sent here, so JMH throws none.
      Optional<String> failure = failureIn(printed);
      if (failure.isPresent()) {
        return Map.of(cell, failure.get());
      }
      for (RunResult result : results) {
        result.getBenchmarkResults().forEach(fork -> add(cell, round, edit.apply(fork)));
      }
      return Map.of();
    } catch (RunnerException e) {
      return Map.of(cell, failureIn(printed).orElseGet(() -> causeOf(e)));
    }
  }

  private Optional<String> failureIn(ByteArrayOutputStream printed) {
    String log = printed.toString(UTF_8);
    int start = log.indexOf(FAILURE);
    return start < 0 ? Optional.empty() : extras.explainer().apply(log.substring(start));
  }

  @Override
  public String list(Cell cell, Hook hook) {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    try {
      run(hook.flags().apply(flags), cell, 0, new PrintStream(log, true, UTF_8));
      return log.toString(UTF_8);
    } catch (RunnerException e) {
      return "";
    }
  }

  private Collection<RunResult> run(JmhFlags flags, Cell cell, int round, PrintStream log)
      throws RunnerException {
    Options options = JmhArguments.forOneFork(flags, cell.key(), round == 0, extras.jvmFlags());
    // Failures are read from the output, so there is one even when none of it is kept.
    VerboseMode verbosity =
        silent ? VerboseMode.NORMAL : options.verbosity().orElse(VerboseMode.NORMAL);
    return new Runner(options, OutputFormatFactory.createFormatInstance(log, verbosity)).run();
  }

  private static String causeOf(RunnerException e) {
    if (!(e.getCause() instanceof BenchmarkException failure)) {
      // A bad profiler, or another JMH holding the lock: no other cell would fare better.
      throw new BadInputException(requireNonNullElse(e.getCause(), e).getMessage() + "");
    }
    Throwable[] thrown = failure.getSuppressed();
    return String.valueOf(thrown.length > 0 ? thrown[0] : failure);
  }

  private synchronized void add(Cell cell, int round, BenchmarkResult fork) {
    finished
        .computeIfAbsent(inEveryMode(cell), any -> new EnumMap<>(Mode.class))
        .computeIfAbsent(fork.getParams().getMode(), mode -> new TreeMap<>())
        .put(round, fork);
  }

  private static Cell inEveryMode(Cell cell) {
    RowKey key = cell.key();
    return cell.narrowedTo(new RowKey(key.benchmark(), "", "", key.threads(), key.params()));
  }

  @Override
  public JmhFlags flags() {
    return flags;
  }

  /** JMH reads this once, so it must come before the first fork. */
  @Override
  public void ignoreJmhLock() {
    System.setProperty(JmhLock.IGNORE, "true");
  }

  @Override
  public synchronized void record(String name, String value) {
    folder.record(name, value);
  }

  @Override
  public synchronized void save(Set<Cell> failed) throws IOException {
    for (Cell cell : failed) {
      finished
          .getOrDefault(inEveryMode(cell), new EnumMap<>(Mode.class))
          .keySet()
          .removeIf(
              mode -> cell.key().mode().isEmpty() || cell.key().mode().equals(mode.shortLabel()));
    }
    folder.save(results());
  }

  @Override
  public Path folder() {
    return folder.path();
  }

  /** A list, because JMH's own comparator takes cells from separate runs for equal. */
  public synchronized List<RunResult> results() {
    return finished.values().stream()
        .flatMap(byMode -> byMode.values().stream())
        .map(forks -> JmhResults.joinForks(List.copyOf(forks.values())))
        .toList();
  }

  /** JMH's own table, then what the profilers found that is not a number, over all forks. */
  public void printDetails(PrintStream out) {
    ResultFormatFactory.getInstance(ResultFormatType.TEXT, out).writeOut(results());
    for (RunResult result : results()) {
      BenchmarkParams cell = result.getParams();
      String params =
          cell.getParamsKeys().stream()
              .map(name -> " " + name + "=" + cell.getParam(name))
              .collect(joining());
      for (Result<?> row : result.getSecondaryResults().values()) {
        if (row.getScoreUnit().equals(NO_UNIT) || Double.isNaN(row.getScore())) {
          out.printf(
              "%n%s:%s %s threads=%d%s%n%s%n",
              cell.getBenchmark(),
              row.getLabel(),
              cell.getMode().shortLabel(),
              cell.getThreads(),
              params,
              row.extendedInfo());
        }
      }
    }
  }
}
