package dev.poolbench.measure.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Environment;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.options.Options;

/** Where a run's files go: a folder of its own, and the result file if JMH's flags ask for one. */
public final class RunFolder {
  /** The environment variable that names the parent of new folders. */
  public static final String PARENT_VARIABLE = "POOLBENCH_RUNS";

  private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss");

  private final Path folder;
  private Environment environment;
  private final Map<Path, ResultFormatType> resultFiles = new LinkedHashMap<>();

  /** Fails now, rather than after the run, if a file cannot be written. */
  public RunFolder(@Nullable Path chosen, Options options, Environment environment)
      throws IOException {
    if (options.getResult().hasValue() || options.getResultFormat().hasValue()) {
      ResultFormatType format = options.getResultFormat().orElse(Defaults.RESULT_FORMAT);
      String name = Defaults.RESULT_FILE_PREFIX + "." + format.name().toLowerCase(Locale.ROOT);
      resultFiles.put(OutputFile.checked(Path.of(options.getResult().orElse(name))), format);
    }
    this.folder = create(chosen);
    this.environment = environment;
    resultFiles.put(folder.resolve("results.csv"), ResultFormatType.CSV);
    resultFiles.put(json(), ResultFormatType.JSON);
  }

  /** The chosen folder if it is new or empty, or without a choice a new one named for the time. */
  public static Path create(@Nullable Path chosen) throws IOException {
    return chosen == null ? newFolder() : emptyFolder(chosen);
  }

  private static Path newFolder() throws IOException {
    Path runs =
        Files.createDirectories(
            Path.of(System.getenv().getOrDefault(PARENT_VARIABLE, "bench-runs")));
    String stamp = STAMP.format(LocalDateTime.now(ZoneId.systemDefault()));
    for (int attempt = 1; ; attempt++) {
      try {
        return Files.createDirectory(runs.resolve(attempt == 1 ? stamp : stamp + "-" + attempt));
      } catch (FileAlreadyExistsException sameSecond) {
        // Try the next suffix.
      }
    }
  }

  private static Path emptyFolder(Path chosen) throws IOException {
    if (Files.isRegularFile(chosen)) {
      throw new BadInputException(chosen + " is a file; --out needs a new or empty folder");
    }
    try (Stream<Path> files = Files.list(Files.createDirectories(chosen))) {
      if (files.findAny().isPresent()) {
        throw new BadInputException(chosen + " is not empty; --out needs a new or empty folder");
      }
    }
    return chosen;
  }

  public Path path() {
    return folder;
  }

  public Path json() {
    return folder.resolve("results.json");
  }

  public void record(String name, String value) {
    environment = environment.with(name, value);
  }

  public void save(List<RunResult> results) throws IOException {
    for (Map.Entry<Path, ResultFormatType> file : resultFiles.entrySet()) {
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      ResultFormatFactory.getInstance(file.getValue(), new PrintStream(text, true, UTF_8))
          .writeOut(results);
      OutputFile.replace(file.getKey(), text.toString(UTF_8));
    }
    HistogramLogs.write(results, folder.resolve("histograms"));
    if (!results.isEmpty()) {
      // The forks' JVM, which -jvm can make another than this one.
      BenchmarkParams fork = results.get(0).getParams();
      EnvironmentFile.write(
          environment
              .with(Environment.JVM, fork.getVmName() + " " + fork.getVmVersion())
              .with("jvmFlags", String.join(" ", fork.getJvmArgs())),
          folder);
    }
  }
}
