package dev.poolbench.measure.trend;

import static java.util.Comparator.comparing;

import dev.poolbench.measure.io.EnvironmentFile;
import dev.poolbench.measure.io.ResultFiles;
import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.RowKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Reads a folder that has a file or a folder for each run, or a {@code data.js}. */
public final class HistoryFiles {
  /** Of files that differ only in these, the first is read. */
  private static final List<String> EXTENSIONS =
      List.of("json", "csv", "scsv", "tsv", "text", "txt", "log");

  private static final Pattern NUMBER = Pattern.compile("0*(\\d+)");

  private HistoryFiles() {}

  /**
   * Warns of each run that cannot be read. Throws {@link BadInputException} if the newest cannot.
   */
  public static History read(Path path, UnaryOperator<RowKey> withDefaults) throws IOException {
    HistoryBuilder history = new HistoryBuilder(withDefaults);
    if (Files.isDirectory(path)) {
      for (Map.Entry<String, Path> run : runsIn(path).entrySet()) {
        add(run.getKey(), run.getValue(), history);
        history.checkSize();
      }
    } else if (Files.exists(path) && !isScript(path)) {
      throw new BadInputException(
          path + ": give a folder with a file or folder for each run, or a data.js");
    } else {
      DataJsReader.read(path, history);
    }
    return history.build(path.toString());
  }

  private static void add(String name, Path path, HistoryBuilder history) {
    try {
      if (isScript(path)) {
        DataJsReader.read(path, history);
      } else {
        history.add(name, ResultFiles.read(path));
      }
    } catch (BadInputException e) {
      history.leaveOut(name, startOf(path), String.valueOf(e.getMessage()));
    } catch (IOException e) {
      history.leaveOut(name, startOf(path), path + ": " + e);
    }
  }

  private static Optional<Instant> startOf(Path unreadable) {
    try {
      return Optional.ofNullable(EnvironmentFile.in(unreadable).facts().get(Environment.STARTED))
          .map(Instant::parse);
    } catch (IOException | BadInputException | DateTimeParseException unreadableToo) {
      return Optional.empty();
    }
  }

  private static Map<String, Path> runsIn(Path folder) throws IOException {
    Map<String, Path> runs =
        new TreeMap<>(comparing(HistoryFiles::sortable).thenComparing(Comparator.naturalOrder()));
    try (Stream<Path> children = Files.list(folder)) {
      for (Path child : children.toList()) {
        String name = child.getFileName().toString();
        if (!name.startsWith(".") && !name.equals(EnvironmentFile.NAME)) {
          runs.merge(
              rank(child) < 0 ? name : FilenameUtils.removeExtension(name),
              child,
              BinaryOperator.minBy(comparing(HistoryFiles::rank)));
        }
      }
    }
    return runs;
  }

  /** Puts {@code night-9} before {@code night-10}, by writing each number's length before it. */
  private static String sortable(String name) {
    return NUMBER
        .matcher(name.toLowerCase(Locale.ROOT))
        .replaceAll(number -> (1000 + number.group(1).length()) + number.group(1));
  }

  private static int rank(Path path) {
    return Files.isDirectory(path) ? -1 : EXTENSIONS.indexOf(ResultFiles.extensionOf(path));
  }

  private static boolean isScript(Path path) {
    return !Files.isDirectory(path) && ResultFiles.extensionOf(path).equals("js");
  }
}
