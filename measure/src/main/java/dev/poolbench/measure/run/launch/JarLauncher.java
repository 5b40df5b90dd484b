package dev.poolbench.measure.run.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.poolbench.measure.io.OutputFolder;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Selection;
import dev.poolbench.measure.model.Side;
import dev.poolbench.measure.run.launch.hook.ParentWatch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.results.BenchmarkResult;

/**
 * Forks any JMH jar through its own main class, which leaves it its own version of JMH and its own
 * flags. Each row gets a fresh JVM.
 */
public final class JarLauncher implements Launcher {
  private final JmhFlags flags;
  private final Path runs;
  private final BiFunction<Side, Integer, Path> logs;
  private final List<String> javaCommand = new ArrayList<>();
  private final Map<Side, HostTuning> tunings = new ConcurrentHashMap<>();

  /**
   * Creates a launcher.
   *
   * @param runs where a jar of ours puts the folders of its own runs
   * @param logs names the file for a side's output in a round
   */
  public JarLauncher(JmhFlags flags, Path runs, BiFunction<Side, Integer, Path> logs) {
    this.flags = flags;
    this.runs = runs;
    this.logs = logs;
    javaCommand.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
  }

  /** Throws {@link BadInputException} for an argument that only the gate may set. */
  public static JmhFlags flagsOf(List<String> jmhArguments) {
    for (String argument : jmhArguments) {
      if (argument.matches("--?(f|rf|rff|out)(=.*)?")) {
        throw new BadInputException(
            argument + " is set by the gate itself; --rounds gives the number of forks");
      }
    }
    JmhFlags typed = new JmhFlags(jmhArguments);
    // The output only goes to a log, and a silent one would hide the failures.
    return typed.valuesOf("v").stream().anyMatch("silent"::equalsIgnoreCase)
        ? typed.without("v")
        : typed;
  }

  @Override
  public ForkResult runUnhooked(Selection rows, int round, ProfilerInjection setup)
      throws IOException, InterruptedException {
    Path jar = rows.side().jar();
    Path log = logs.apply(rows.side(), round);
    // Hidden, so that it is never read as a round of the folder.
    Path file = log.resolveSibling(".fork.json");
    int exitCode;
    List<BenchmarkResult> results;
    try {
      exitCode =
          run(
              watched(rows.side(), setup),
              setup.flags().apply(flags).with("f", 1),
              file,
              log,
              runs);
      results = resultsIn(file);
    } finally {
      Files.deleteIfExists(file);
    }
    Map<Selection, String> failures = failuresOf(rows, log);
    if (results.isEmpty()) {
      if (failures.isEmpty()) {
        throw new BadInputException(
            "%s gave no results and exited with %d: %s (see %s)"
                .formatted(jar, exitCode, textOf(log).lines().findFirst().orElse(""), log));
      }
      failures.put(rows, "no benchmark gave a result (see " + log + ")");
    } else if (exitCode != 0 && failures.isEmpty()) {
      failures.put(rows, "exited with %d (see %s)".formatted(exitCode, log));
    }
    return new ForkResult(rows, round, results, failures);
  }

  @Override
  public ForkResult run(Selection row, int round, ProfilerInjection hook)
      throws IOException, InterruptedException {
    Path file = hook.scratch().resolve("results.json");
    Path log = hook.scratch().resolve("jmh.log");
    JmhFlags narrowed = hook.flags().apply(narrowedTo(row.pattern()).with("f", 1));
    HostTuning tuning = tunings.getOrDefault(row.side(), HostTuning.NONE);
    List<String> program = new ArrayList<>(tuning.hostFlags());
    program.addAll(hooked(row.side(), hook).orElseThrow());
    int exitCode = run(program, tuning.shieldingForks(narrowed), file, log, hook.scratch());
    Path roundLog = logs.apply(row.side(), round);
    synchronized (this) {
      Files.write(roundLog, Files.readAllBytes(log), CREATE, APPEND);
    }
    Optional<String> cause = FailureLog.read(row, log).values().stream().findFirst();
    List<BenchmarkResult> results = cause.isEmpty() && exitCode == 0 ? resultsIn(file) : List.of();
    return results.isEmpty()
        ? ForkResult.failed(
            row,
            round,
            cause.orElse(
                "gave no result and exited with %d (see %s)".formatted(exitCode, roundLog)))
        : ForkResult.of(row, round, results);
  }

  /** Patterns add up in JMH, so the others are excluded. Our own jar's shard is in the listing. */
  private JmhFlags narrowedTo(RowKey row) {
    JmhFlags narrowed = flags.without("p").without("shard");
    for (Map.Entry<String, String> param : row.params().entrySet()) {
      narrowed = narrowed.and("p", param.getKey() + "=" + param.getValue());
    }
    return narrowed
        .and("e", "^(?!" + Pattern.quote(row.benchmark()) + "$)")
        .with("bm", row.mode())
        .with("t", row.threads());
  }

  @Override
  public String list(Selection rows, ProfilerInjection hook)
      throws IOException, InterruptedException {
    Optional<List<String>> program = hooked(rows.side(), hook);
    // With -o, every JVM would write its log to that one file.
    if (program.isEmpty() || flags.has("o")) {
      return "";
    }
    Path log = hook.scratch().resolve("jmh.log");
    Path results = hook.scratch().resolve("results.json");
    List<String> probed =
        Stream.concat(Stream.of(HostTuning.PROBE), program.get().stream()).toList();
    run(probed, hook.flags().apply(flags), results, log, hook.scratch());
    String printed = textOf(log);
    if (probed.contains(org.openjdk.jmh.Main.class.getName())) {
      tunings.put(rows.side(), HostTuning.from(printed));
    }
    return printed;
  }

  /** What {@code -jar} does, with the hooks on the class path. Empty without a main class. */
  private static Optional<List<String>> hooked(Side side, ProfilerInjection hook) {
    return mainClassOf(side).map(main -> List.of("-cp", classPath(side, hook), main));
  }

  /** Without a main class, {@code -jar} fails in Java's own words. */
  private static List<String> watched(Side side, ProfilerInjection setup) {
    String self = Long.toString(ProcessHandle.current().pid());
    return mainClassOf(side)
        .map(
            main -> List.of("-cp", classPath(side, setup), ParentWatch.class.getName(), self, main))
        .orElse(List.of("-jar", side.jar().toString()));
  }

  private static String classPath(Side side, ProfilerInjection hook) {
    return side.jar() + File.pathSeparator + hook.classes();
  }

  private static Optional<String> mainClassOf(Side side) {
    try (JarFile jar = new JarFile(side.jar().toFile())) {
      return Optional.ofNullable(jar.getManifest())
          .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS));
    } catch (IOException notAJar) {
      return Optional.empty();
    }
  }

  private int run(List<String> program, JmhFlags given, Path results, Path log, Path parent)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(javaCommand));
    builder.command().addAll(program);
    builder.command().addAll(given.words());
    builder.command().addAll(List.of("-rf", "json", "-rff", results.toString()));
    // Our own jar also makes a run folder each time. Keep those together, apart from both sides.
    builder.environment().put(OutputFolder.PARENT_VARIABLE, parent.resolve("runs").toString());
    return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
  }

  /** Empty unless the file is whole. JMH creates it as it starts. */
  private static List<BenchmarkResult> resultsIn(Path file) throws IOException {
    try {
      ResultFiles.read(file);
    } catch (BadInputException e) {
      return List.of();
    }
    return JmhJsonReader.read(file);
  }

  private static String textOf(Path log) throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  /** JMH's {@code -o} sends its output to a file of the user's instead of our log. */
  private Map<Selection, String> failuresOf(Selection rows, Path log) throws IOException {
    Map<Selection, String> failures = FailureLog.read(rows, log);
    for (String output : flags.valuesOf("o")) {
      if (failures.isEmpty() && Files.isRegularFile(Path.of(output))) {
        failures = FailureLog.read(rows, Path.of(output));
      }
    }
    return failures;
  }

  @Override
  public JmhFlags flags() {
    return flags;
  }

  @Override
  public void ignoreJmhLock() {
    javaCommand.add("-D" + JmhLock.IGNORE + "=true");
  }
}
