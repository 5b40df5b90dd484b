package dev.poolbench.stress.run;

import static java.util.stream.Collectors.joining;

import dev.poolbench.stress.fork.RaceTimeout;
import dev.poolbench.testkit.Feature;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.output.TeeOutputStream;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.grading.ReportUtils;

/**
 * Runs races under jcstress, in a JVM of its own for each candidate.
 *
 * @param verbose whether jcstress's output goes to standard error as well as to its log
 */
public record RaceRunner(JcstressFlags flags, Duration timeout, boolean verbose) {
  /** The name of the finding that jcstress itself failed. */
  public static final String HARNESS = "jcstress";

  private static final String LOG = "jcstress.log";

  /** Why the races cannot run on this machine, if they cannot. */
  public static Optional<String> obstacle() {
    return Runtime.getRuntime().availableProcessors() > 1
        ? Optional.empty()
        : Optional.of("the races could not run: they need two CPUs, and this machine offers one");
  }

  /** Leaves jcstress's log, result file and HTML report in the folder. */
  public List<CheckFinding> run(List<Race> races, Candidate candidate, Path folder)
      throws IOException, InterruptedException {
    List<Race> applicable =
        races.stream().filter(race -> candidate.features().containsAll(race.needs())).toList();
    Map<String, TestResult> results = new HashMap<>();
    int exitCode = applicable.isEmpty() ? 0 : fork(applicable, candidate, folder, results);
    boolean strict = candidate.features().contains(Feature.STRICT);
    List<CheckFinding> findings = new ArrayList<>();
    for (Race race : races) {
      findings.add(
          CheckFinding.ifLacking(race.name(), race.rule(), race.needs(), candidate)
              .orElseGet(() -> race.judge(results.get(race.className()), strict)));
    }
    return withExitCode(findings, results.values(), exitCode, folder);
  }

  /** jcstress exits with 1 after a race has failed. Any other failure of its own is a finding. */
  static List<CheckFinding> withExitCode(
      List<CheckFinding> findings, Collection<TestResult> results, int exitCode, Path folder) {
    boolean raceFailed =
        results.stream()
            .anyMatch(result -> result.status() != Status.NORMAL || !result.grading().isPassed);
    if (exitCode == 0 || (exitCode == 1 && raceFailed)) {
      return findings;
    }
    CheckFinding died =
        CheckFinding.unfinished(
            HARNESS,
            "jcstress runs to its end",
            "exit code " + exitCode + "; see " + folder.resolve(LOG));
    return Stream.concat(findings.stream(), Stream.of(died)).toList();
  }

  /** Returns jcstress's exit code. */
  private int fork(
      List<Race> races, Candidate candidate, Path folder, Map<String, TestResult> results)
      throws IOException, InterruptedException {
    Files.createDirectories(folder);
    List<Path> earlier = resultFiles(folder);
    // jcstress writes its result file into the working directory, and has no flag for that.
    ProcessBuilder builder =
        new ProcessBuilder(command(races, candidate))
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().putAll(candidate.environment());
    builder.environment().put(RaceTimeout.VARIABLE, String.valueOf(timeout.toMillis()));
    Process jcstress = builder.start();
    int exitCode;
    try (InputStream output = jcstress.getInputStream();
        OutputStream log = Files.newOutputStream(folder.resolve(LOG))) {
      output.transferTo(verbose ? new TeeOutputStream(log, System.err) : log);
      exitCode = jcstress.waitFor();
    } finally {
      jcstress.descendants().forEach(ProcessHandle::destroyForcibly);
      jcstress.destroyForcibly();
    }
    InProcessCollector collector = new InProcessCollector();
    for (Path file : resultFiles(folder)) {
      if (!earlier.contains(file)) {
        read(file, collector);
      }
    }
    ReportUtils.mergedByName(collector.getTestResults())
        .forEach(result -> results.put(result.getName(), result));
    return exitCode;
  }

  private List<String> command(List<Race> races, Candidate candidate) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    if (flags.mainClass() == SingleForkMain.class) {
      // It only waits for its forks, so its compilers should leave them the CPUs.
      command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    }
    // jcstress hands its own flags on to its forks.
    command.addAll(candidate.origin().jvmFlags());
    command.add("-cp");
    command.add(
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(joining(File.pathSeparator)));
    command.add(flags.mainClass().getName());
    command.addAll(flags.completed());
    String tests =
        races.stream().map(race -> Pattern.quote(race.className())).collect(joining("|"));
    command.addAll(List.of("-r", ".", "-t", "^(" + tests + ")$"));
    return command;
  }

  private static List<Path> resultFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".bin.gz")).toList();
    }
  }

  private static void read(Path file, InProcessCollector collector) throws IOException {
    try {
      DiskReadCollector reader = new DiskReadCollector(file.toString(), collector);
      try {
        reader.dump();
      } finally {
        reader.close();
      }
    } catch (EOFException jcstressDied) {
      // The races that are missing from the file are reported as skipped.
    } catch (ClassNotFoundException e) {
      throw new IOException(file + " is not from this version of jcstress", e);
    }
  }
}
