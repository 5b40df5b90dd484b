package dev.poolbench.measure.io;

import static java.util.Comparator.comparing;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Reads a folder that has a file or a folder for each run, or a {@code data.js}. */
public final class HistoryFiles {
  /** Of files that differ only in these, the first is read. */
  private static final List<String> EXTENSIONS =
      List.of("json", "csv", "scsv", "tsv", "text", "txt", "log");

  private HistoryFiles() {}

  /** What cannot be read is named in a warning. Throws {@link BadInputException} if that is all. */
  public static History read(Path path) throws IOException {
    HistoryBuilder history = new HistoryBuilder();
    if (Files.isDirectory(path)) {
      for (Map.Entry<String, Path> run : runsIn(path).entrySet()) {
        add(run.getKey(), run.getValue(), history);
        history.checkSize();
      }
    } else if (Files.exists(path) && !isScript(path)) {
      throw new BadInputException(
          path + ": give a folder with a file or folder for each run, or a data.js");
    } else {
      DataScript.read(path, history);
    }
    return history.build(path.toString());
  }

  private static void add(String name, Path path, HistoryBuilder history) {
    try {
      if (isScript(path)) {
        DataScript.read(path, history);
      } else {
        history.add(name, ResultFiles.read(path));
      }
    } catch (BadInputException e) {
      history.warn("left out " + e.getMessage());
    } catch (IOException e) {
      history.warn("left out " + path + ": " + e);
    }
  }

  private static Map<String, Path> runsIn(Path folder) throws IOException {
    Map<String, Path> runs = new TreeMap<>(NaturalOrder.OF_NAMES);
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

  private static int rank(Path path) {
    return Files.isDirectory(path) ? -1 : EXTENSIONS.indexOf(extensionOf(path));
  }

  private static boolean isScript(Path path) {
    return !Files.isDirectory(path) && extensionOf(path).equals("js");
  }

  private static String extensionOf(Path file) {
    return FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT);
  }
}
