package dev.poolbench.measure.io;

import static java.util.Objects.requireNonNullElse;

import dev.poolbench.measure.model.Row;
import dev.poolbench.measure.model.RowKey;
import dev.poolbench.measure.model.Unit;
import java.text.Normalizer;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the table that JMH prints last, also within a console log whose lines have a prefix. It
 * gives no thread counts, so its rows have 0.
 */
final class TextResults {
  private static final Pattern HEADER =
      Pattern.compile(
          "(?i)Benchmark\\h+(\\(.*\\)\\h+)?Mode\\h+(?:Cnt|Samples)\\h+Score\\h+(?:Score )?Error\\h+Units");
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[A-Za-z]");
  private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_$]*+\\.[\\p{L}_$]\\H*");
  private static final Pattern MODE = Pattern.compile("(?i)thrpt|avgt|sample|ss");
  private static final Pattern SPACE = Pattern.compile("\\h+");
  private static final Pattern WIDE_SPACE = Pattern.compile("\\h{2,}|\\t");

  /** Each of these also as a console of another encoding leaves it. */
  private static final Pattern PLUS_MINUS = Pattern.compile("Â?±|\\+/?-|[?\ufffd]+");

  private static final Pattern ABOUT =
      Pattern.compile("(?:≈|[?\ufffd]{1,3}) (?:10⁻([⁰¹²³⁴-⁹]{1,3})|10[?\ufffd]\\H*|0(?=\\h))");

  /** JMH gives only the order of magnitude of a score below this. */
  private static final double SMALLEST = 0.0005;

  private static final int LONGEST_LINE = 10_000;

  private final FileRows rows;
  private @Nullable String prefix;
  private List<String> params = List.of();
  private long line;

  TextResults(FileRows rows) {
    this.rows = rows;
  }

  static boolean recognises(String text) {
    return linesOf(text).anyMatch(line -> HEADER.matcher(line).find());
  }

  private static Stream<String> linesOf(String text) {
    return text.lines()
        .map(line -> line.length() > LONGEST_LINE ? "" : COLOUR.matcher(line).replaceAll(""));
  }

  void read(String text) {
    boolean afterRow = false;
    for (Iterator<String> lines = linesOf(text.stripTrailing()).iterator(); lines.hasNext(); ) {
      String next = lines.next();
      line++;
      Matcher header = HEADER.matcher(next);
      if (header.find()) {
        prefix = next.substring(0, header.start());
        params = words(requireNonNullElse(header.group(1), "").replaceAll("[()]", ""));
      } else if (prefix != null) {
        afterRow = readRow(without(prefix, next), afterRow && !lines.hasNext());
      }
    }
  }

  /** A prefix that holds a time differs from line to line, but keeps its width or its words. */
  private static String without(String prefix, String line) {
    int width = prefix.length();
    if (line.startsWith(prefix)
        || (line.length() > width
            && line.charAt(width - 1) == prefix.charAt(width - 1)
            && NAME.matcher(line.substring(width)).lookingAt())) {
      return line.substring(width).strip();
    }
    int count = words(prefix).size();
    String[] parts = SPACE.split(line.strip(), count + 1);
    return parts.length > count ? parts[count] : "";
  }

  /** Returns false for a line that belongs to the rest of the log. */
  private boolean readRow(String text, boolean endsTheFile) {
    List<String> words = words(text);
    if (words.isEmpty() || !NAME.matcher(words.get(0)).matches()) {
      return false;
    }
    int mode = words.size() - 1;
    while (mode > 0 && !MODE.matcher(words.get(mode)).matches()) {
      mode--;
    }
    if (mode == 0 && !endsTheFile) {
      return false;
    }
    String figures =
        String.join(" ", words.subList(mode + 1, Math.max(mode + 1, words.size() - 1))) + " ";
    if (mode == 0 || figures.isBlank()) {
      throw rows.problem(line, "the row ends too soon; the file may be truncated");
    }
    List<String> values = mode == params.size() + 1 ? words.subList(1, mode) : spacedValues(text);
    try {
      RowKey key = FileRows.key(words.get(0), words.get(mode), 0, paramsOf(values));
      rows.add(line, row(key, figures, Unit.parse(words.get(words.size() - 1))));
    } catch (NumberFormatException e) {
      throw rows.problem(line, String.valueOf(e.getMessage()));
    }
    return true;
  }

  /** Values may hold single spaces, since JMH leaves at least two between the columns. */
  private List<String> spacedValues(String text) {
    List<String> cells = List.of(WIDE_SPACE.split(text, -1));
    if (cells.size() <= params.size() + 1
        || !MODE.matcher(cells.get(params.size() + 1)).matches()) {
      throw rows.problem(line, "the values do not fit the parameters " + params);
    }
    return cells.subList(1, params.size() + 1);
  }

  private NavigableMap<String, String> paramsOf(List<String> values) {
    NavigableMap<String, String> named = RowKey.newParams();
    for (int i = 0; i < params.size(); i++) {
      if (!values.get(i).equals("N/A")) {
        named.put(params.get(i), FileRows.paramValue(values.get(i)));
      }
    }
    return named;
  }

  /** The figures are a count, a score and an error, of which only the score is always there. */
  private static Row row(RowKey key, String figures, Unit unit) {
    Matcher about = ABOUT.matcher(figures);
    boolean approximate = about.find();
    String exact =
        about.replaceFirst(
            found ->
                found.group(1) == null
                    ? "0"
                    : "1e-" + Normalizer.normalize(found.group(1), Normalizer.Form.NFKC));
    // The table has the decimal mark of its locale, and never separates thousands.
    List<String> cells = words(PLUS_MINUS.matcher(exact).replaceAll(" ").replace(',', '.'));
    if (cells.isEmpty() || cells.size() > 3) {
      throw new NumberFormatException(
          "'" + figures.strip() + "' is not a count, a score and an error");
    }
    int score = cells.size() > 1 && cells.get(0).matches("\\d+") ? 1 : 0;
    Numbers numbers = new Numbers(true);
    return new Row(
        key,
        unit,
        numbers.read(cells.get(score)),
        cells.size() > score + 1 ? numbers.read(cells.get(score + 1)) : Double.NaN,
        score == 0 ? 1 : (long) numbers.read(cells.get(0)),
        List.of(),
        approximate ? SMALLEST : 0.5 * Math.pow(10, -Numbers.decimals(cells.get(score))));
  }

  private static List<String> words(String text) {
    return SPACE.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
  }
}
