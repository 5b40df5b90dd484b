package dev.poolbench.results;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** The results in a file, or in a folder of shards or repeated runs. */
public record Run(String name, Map<RowKey, Row> rows, List<Environment> environments) {

  /** Best first: only JSON has the forks. */
  private static final List<String> EXTENSIONS = List.of("json", "csv", "scsv", "tsv");

  /** Throws {@link BadInputException} naming the file, the place and the cause. */
  public static Run read(Path path) throws IOException {

    if (!Files.isDirectory(path)) {
      return readFile(path);
    }
    List<Run> parts = new ArrayList<>();
    for (Path file : resultFilesIn(path)) {
      parts.add(readFile(file));
    }
    if (parts.isEmpty()) {
      throw new BadInputException(path + ": no .json or .csv results in this folder");
    }
    return merge(path.toString(), parts);
  }

  /** Rows in one part only are shards, and rows in several are repeated runs. */
  public static Run merge(String name, List<Run> parts) {
    Map<RowKey, List<Row>> repeats = new LinkedHashMap<>();
    for (Run part : parts) {
      part.rows.forEach(
          (key, row) -> repeats.computeIfAbsent(key, any -> new ArrayList<>()).add(row));
    }
    Map<RowKey, Row> rows = new LinkedHashMap<>();
    repeats.forEach((key, same) -> rows.put(key, Row.pooled(same)));
    return new Run(
        name, rows, parts.stream().flatMap(part -> part.environments.stream()).distinct().toList());
  }

  static boolean isResultName(Path file) {
    return rank(file) >= 0;
  }

  public Optional<Row> find(RowKey key) {
    return Optional.ofNullable(rows.get(key));
  }

  public List<Row> primary() {
    return rows.values().stream().filter(row -> row.key().isPrimary()).toList();
  }

  /** Files that differ only in their extension hold the same results, so one of them is read. */
  private static Collection<Path> resultFilesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(
              file ->
                  Files.isRegularFile(file) && rank(file) >= 0 && !file.endsWith(Environment.FILE))
          .filter(file -> !file.getFileName().toString().startsWith("."))
          .collect(
              toMap(
                  file -> FilenameUtils.removeExtension(file.toString()),
                  file -> file,
                  BinaryOperator.minBy(Comparator.comparing(Run::rank)),
                  TreeMap::new))
          .values();
    } catch (UncheckedIOException e) {
      throw new BadInputException(folder + ": " + e.getMessage());
    }
  }

  private static int rank(Path file) {
    return EXTENSIONS.indexOf(FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT));
  }

  private static Run readFile(Path file) throws IOException {
    String text = TextFile.read(file);
    Environment environment = Environment.beside(file);
    FileRows rows = new FileRows(file);
    if (Pattern.compile("\\s*(\\{|\\[\\s*([{\\]]|$))").matcher(text).lookingAt()) {
      new JsonResults(rows, environment.run()).read(text);
    } else {
      CsvResults.read(text, rows);
    }
    return new Run(
        file.toString(),
        rows.all(),
        environment.facts().isEmpty() ? List.of() : List.of(environment));
  }
}
