package dev.poolbench.measure.io;

import static dev.poolbench.measure.model.BadInputException.require;

import dev.poolbench.measure.model.BadInputException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Makes the folder for a run's files. */
public final class OutputFolder {
  /** The environment variable that names the parent of new folders. */
  public static final String PARENT_VARIABLE = "POOLBENCH_RUNS";

  private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss");

  private OutputFolder() {}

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
    check(chosen);
    return Files.createDirectories(chosen);
  }

  /** Throws {@link BadInputException} unless the folder is new or empty. */
  public static void check(Path chosen) throws IOException {
    require(!Files.isRegularFile(chosen), chosen + " is a file; --out needs a new or empty folder");
    require(
        !Files.isDirectory(chosen) || FileUtils.isEmptyDirectory(chosen.toFile()),
        chosen + " is not empty; --out needs a new or empty folder");
  }
}
