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
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * The header of a CSV file, below any title.
 *
 * @param linesBefore how many lines come before it
 */
public record CsvHeader(int linesBefore, CSVFormat format, List<String> names) {
  public static final int MOST_LINES_BEFORE = 100;
  private static final int LONGEST_HEADER = 100_000;

  /** R saves {@code Param: n} as {@code Param..n}, and JMH's text table has {@code (n)}. */
  private static final Pattern PARAM =
      Pattern.compile("(?i)(?:param[\\W_]+|\\((?=.*\\)$))(.+?)\\)?");

  /** The header of JMH's results. */
  static Optional<CsvHeader> find(String text) {
    return find(
        text, header -> header.column("benchmark") >= 0 && header.column("score|mean") >= 0);
  }

  /** The first line that, with one of the usual separators, is the header that is wanted. */
  public static Optional<CsvHeader> find(String text, Predicate<CsvHeader> wanted) {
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
        if (wanted.test(header)) {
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
      Matcher name = PARAM.matcher(names.get(i));
      if (name.matches()) {
        // A header in capitals has lost the names' own case, which is nearly always lower.
        params.put(
            i,
            name.group().startsWith("PARAM")
                ? name.group(1).toLowerCase(Locale.ROOT)
                : name.group(1));
      }
    }
    return params;
  }

  /** R writes {@code NA} where JMH left a cell empty. */
  boolean isFromR() {
    return column("param\\.\\..*") >= 0;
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
