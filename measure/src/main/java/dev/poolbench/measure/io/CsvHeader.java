package dev.poolbench.measure.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * The header of a CSV file, below any title.
 *
 * @param linesBefore how many lines come before it
 */
record CsvHeader(int linesBefore, CSVFormat format, List<String> names) {
  private static final int MOST_LINES_BEFORE = 100;
  private static final int LONGEST_HEADER = 100_000;
  private static final String PARAM = "param:";

  static Optional<CsvHeader> find(String text) {
    List<String> lines = text.lines().limit(MOST_LINES_BEFORE + 1).toList();
    for (int i = 0; i < lines.size(); i++) {
      for (char separator : ",;\t|".toCharArray()) {
        CSVFormat format =
            CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .setTrim(true)
                .get();
        CsvHeader header = new CsvHeader(i, format, cellsOf(lines.get(i), format));
        if (header.column("benchmark") >= 0 && header.column("score|mean") >= 0) {
          return Optional.of(header);
        }
      }
    }
    return Optional.empty();
  }

  private static List<String> cellsOf(String line, CSVFormat format) {
    if (line.isBlank() || line.length() > LONGEST_HEADER) {
      return List.of();
    }
    try (CSVParser parser = CSVParser.parse(line, format)) {
      return parser.getRecords().get(0).toList();
    } catch (IOException | UncheckedIOException notWithThisSeparator) {
      return List.of();
    }
  }

  /** The first column whose name matches in any letter case, or -1. */
  int column(String regex) {
    return IntStream.range(0, names.size())
        .filter(i -> names.get(i).matches("(?i)" + regex))
        .findFirst()
        .orElse(-1);
  }

  /** The parameters' names, by column. */
  Map<Integer, String> params() {
    Map<Integer, String> params = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (name.regionMatches(true, 0, PARAM, 0, PARAM.length())) {
        // A header in capitals has lost the names' own case, which is nearly always lower.
        params.put(
            i,
            (name.startsWith("PARAM") ? name.toLowerCase(Locale.ROOT) : name)
                .substring(PARAM.length())
                .strip());
      }
    }
    return params;
  }

  /** Why the rows below could be misread, if they could. */
  Optional<String> fault() {
    if (column(".*\\(99") >= 0) {
      return Optional.of(
          "commas both separate the cells and mark decimals; quote the numbers, or separate by semicolons");
    }
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    return Stream.concat(
            Stream.of("Mode", "Unit")
                .filter(name -> column(name + "s?") < 0)
                .map(name -> "the header has no " + name + " column"),
            names.stream()
                .filter(name -> !name.isEmpty() && !seen.add(name))
                .map(name -> "two columns are named '" + name + "'"))
        .findFirst();
  }
}
