package dev.poolbench.measure.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.io.RunFolder;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Cell;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Forks any JMH jar through its own main class, which leaves it its own version of JMH and its own
 * flags. Each side gets a folder.
 */
public final class OtherJars implements Launcher {
  private final JmhFlags flags;
  private final Path folder;
  private final Map<String, SideFolder> sides = new HashMap<>();
  private final Map<String, Integer> wholeJarRounds = new HashMap<>();
  private final Set<Cell> failed = ConcurrentHashMap.newKeySet();
  private final List<String> javaCommand = new ArrayList<>();

  /** The results go into the chosen folder, or without a choice into a new one. */
  public OtherJars(Plan plan, List<String> jmhArguments, @Nullable Path chosen) throws IOException {
    for (String argument : jmhArguments) {
      if (argument.matches("--?(f|rf|rff|out)(=.*)?")) {
        throw new BadInputException(
            argument + " is set by the gate itself; --rounds gives the number of forks");
      }
    }
    JmhFlags typed = new JmhFlags(jmhArguments);
    // The output only goes to a log, and a silent one would hide the failures.
    flags =
        typed.valuesOf("v").stream().anyMatch("silent"::equalsIgnoreCase)
            ? typed.without("v")
            : typed;
    folder = RunFolder.create(chosen);
    Environment shared = Machine.describe(jmhArguments, plan.rounds());
    for (Cell cell : plan.cells()) {
      sides.put(
          cell.side(),
          new SideFolder(
              folder.resolve(cell.side()),
              shared.with(Machine.COMMIT, Machine.commitOf(cell.jar()))));
    }
    javaCommand.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
  }

  @Override
  public Map<Cell, String> fork(Cell cell, int round) throws IOException, InterruptedException {
    Path results = sideOf(cell).results(round);
    Path log = sideOf(cell).log(round);
    List<String> program = List.of("-jar", cell.jar().toString());
    int exitCode = run(program, flags.with("f", 1), results, log, folder);
    wholeJarRounds.put(cell.side(), round + 1);
    Map<Cell, String> failures = failuresOf(cell, log);
    if (!holdsResults(results)) {
      // JMH creates the file as it starts. Left empty, it would keep the folder from being read.
      Files.deleteIfExists(results);
      if (failures.isEmpty()) {
        throw new BadInputException(
            "%s gave no results and exited with %d: %s (see %s)"
                .formatted(cell.jar(), exitCode, textOf(log).lines().findFirst().orElse(""), log));
      }
      failures.put(cell, "no benchmark gave a result (see " + log + ")");
    } else if (exitCode != 0 && failures.isEmpty()) {
      failures.put(cell, "exited with %d (see %s)".formatted(exitCode, log));
    }
    return failures;
  }

  @Override
  public Map<Cell, String> fork(Cell row, int round, Hook hook)
      throws IOException, InterruptedException {
    Path results = hook.scratch().resolve("results.json");
    Path log = hook.scratch().resolve("jmh.log");
    JmhFlags narrowed = hook.flags().apply(narrowedTo(row.key()).with("f", 1));
    int exitCode = run(hooked(row, hook).orElseThrow(), narrowed, results, log, hook.scratch());
    sideOf(row).addLog(round, log);
    Optional<String> cause = FailureLog.read(row, log).values().stream().findFirst();
    if (cause.isEmpty() && exitCode == 0 && holdsResults(results)) {
      sideOf(row).addRow(round, row, results, hook.timing());
      return Map.of();
    }
    return Map.of(
        row,
        cause.orElse(
            "gave no result and exited with %d (see %s)"
                .formatted(exitCode, sideOf(row).log(round))));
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
  public String list(Cell cell, Hook hook) throws IOException, InterruptedException {
    Optional<List<String>> program = hooked(cell, hook);
    // With -o, every JVM would write its log to that one file.
    if (program.isEmpty() || flags.has("o")) {
      return "";
    }
    Path log = hook.scratch().resolve("jmh.log");
    Path results = hook.scratch().resolve("results.json");
    run(program.get(), hook.flags().apply(flags), results, log, hook.scratch());
    return textOf(log);
  }

  /** What {@code -jar} does, with the hooks on the class path. Empty without a main class. */
  private static Optional<List<String>> hooked(Cell cell, Hook hook) {
    try (JarFile jar = new JarFile(cell.jar().toFile())) {
      return Optional.ofNullable(jar.getManifest())
          .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
          .map(main -> List.of("-cp", cell.jar() + File.pathSeparator + hook.classes(), main));
    } catch (IOException notAJar) {
      return Optional.empty();
    }
  }

  private int run(List<String> program, JmhFlags given, Path results, Path log, Path runs)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(javaCommand));
    builder.command().addAll(program);
    builder.command().addAll(given.words());
    builder.command().addAll(List.of("-rf", "json", "-rff", results.toString()));
    // Our own jar also makes a run folder each time. Keep those together, apart from both sides.
    builder.environment().put(RunFolder.PARENT_VARIABLE, runs.resolve("runs").toString());
    return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
  }

  private static boolean holdsResults(Path file) throws IOException {
    try {
      ResultFiles.read(file);
      return true;
    } catch (BadInputException e) {
      return false;
    }
  }

  private static String textOf(Path log) throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  /** JMH's {@code -o} sends its output to a file of the user's instead of our log. */
  private Map<Cell, String> failuresOf(Cell cell, Path log) throws IOException {
    Map<Cell, String> failures = FailureLog.read(cell, log);
    for (String output : flags.valuesOf("o")) {
      if (failures.isEmpty() && Files.isRegularFile(Path.of(output))) {
        failures = FailureLog.read(cell, Path.of(output));
      }
    }
    return failures;
  }

  private SideFolder sideOf(Cell cell) {
    return requireNonNull(sides.get(cell.side()));
  }

  @Override
  public JmhFlags flags() {
    return flags;
  }

  @Override
  public void ignoreJmhLock() {
    javaCommand.add("-D" + JmhLock.IGNORE + "=true");
  }

  @Override
  public void record(String name, String value) throws IOException {
    for (SideFolder side : sides.values()) {
      side.record(name, value);
    }
  }

  /** Each fork's result is in its file already. */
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
    Run side = sideOf(cell).read();
    int rounds = wholeJarRounds.getOrDefault(cell.side(), 0);
    side.rows().values().removeIf(row -> row.key().isPrimary() && row.samples().size() < rounds);
    for (Cell failure : failed) {
      if (failure.side().equals(cell.side())) {
        side.rows().keySet().removeIf(failure::covers);
      }
    }
    return side;
  }
}
