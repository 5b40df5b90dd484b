package dev.poolbench.measure.io;

import static dev.poolbench.measure.model.BadInputException.require;
import static java.util.stream.Collectors.toMap;

import dev.poolbench.measure.model.BadInputException;
import dev.poolbench.measure.model.Environment;
import dev.poolbench.measure.model.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Reads a file of results, or a folder of shards or repeated runs. */
public final class ResultFiles {
  /** Best first: only JSON has the forks. */
  private static final List<String> EXTENSIONS = List.of("json", "csv", "scsv", "tsv");

  /** Notes and logs have these too, so they are read only in a folder that has no other results. */
  private static final List<String> TEXT_EXTENSIONS = List.of("text", "txt");

  private ResultFiles() {}

  /** Throws {@link BadInputException} naming the file, the place and the cause. */
  public static Run read(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return readFile(path);
    }
    List<Run> parts = new ArrayList<>();
    Collection<Path> files = filesIn(path, EXTENSIONS);
    for (Path file : files.isEmpty() ? filesIn(path, TEXT_EXTENSIONS) : files) {
      parts.add(readFile(file));
    }
    require(!parts.isEmpty(), path + ": no .json, .csv or .txt results in this folder");
    return Run.merge(path.toString(), parts);
  }

  static boolean isResultName(Path file) {
    return rank(file, EXTENSIONS) >= 0;
  }

  /** Files that differ only in their extension hold the same results, so one of them is read. */
  private static Collection<Path> filesIn(Path folder, List<String> extensions) throws IOException {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(
              file ->
                  Files.isRegularFile(file)
                      && rank(file, extensions) >= 0
                      && !file.endsWith(EnvironmentFile.NAME))
          .filter(file -> !file.getFileName().toString().startsWith("."))
          .collect(
              toMap(
                  file -> FilenameUtils.removeExtension(file.toString()),
                  file -> file,
                  BinaryOperator.minBy(Comparator.comparing(file -> rank(file, extensions))),
                  TreeMap::new))
          .values();
    } catch (UncheckedIOException e) {
      throw new BadInputException(folder + ": " + e.getMessage());
    }
  }

  private static int rank(Path file, List<String> extensions) {
    return extensions.indexOf(extensionOf(file));
  }

  /** In lower case. */
  public static String extensionOf(Path file) {
    return FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT);
  }

  private static Run readFile(Path file) throws IOException {
    String text = TextFile.read(file);
    Environment environment = EnvironmentFile.beside(file);
    FileRows rows = new FileRows(file);
    if (Pattern.compile("\\s*(\\{|\\[\\s*([{\\]]|$))").matcher(text).lookingAt()) {
      environment = new JsonResults(rows, environment).read(text);
    } else if (TextResults.recognises(text)) {
      new TextResults(rows).read(text);
    } else {
      CsvResults.read(text, rows);
    }
    return new Run(
        file.toString(),
        rows.all(),
        environment.facts().isEmpty() ? List.of() : List.of(environment));
  }
}
