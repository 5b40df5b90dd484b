package dev.poolbench.measure.io;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the numbers of one file, whose decimal mark only the numbers themselves can tell. */
public final class Numbers {
  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d{1,400}(?:[.,]\\d{0,400})?|[.,]\\d{1,400})([eE][-+]?\\d{1,4})?");
  private static final Pattern EITHER_WAY = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

  /** Groups of three, with the separator in group 1, then perhaps decimals after another mark. */
  private static final Pattern GROUPED =
      Pattern.compile(
          "[-+]?[1-9]\\d{0,2}([.,' \u00a0\u202f])\\d{3}(\\1\\d{3}){0,6}((?!\\1)[.,]\\d+)?");

  private static final char[] MARKS = {'.', ','};

  private boolean sawDecimalComma;
  private boolean sawDecimalPoint;

  private boolean sawGroupingComma;
  private boolean sawGroupingPoint;
  private int mostDecimals;

  /** The marks in numbers such as 1,441. */
  private final Set<Character> unclearMarks = new HashSet<>();

  private final boolean pointByDefault;

  /**
   * Where commas separate the cells, a point is a decimal mark unless the numbers show otherwise.
   */
  public Numbers(boolean pointByDefault) {
    this.pointByDefault = pointByDefault;
  }

  /**
   * Learns from a number that can be read in only one way. Call this for every cell before reading
   * any.
   */
  public void observe(String cell) {
    String text = latin(cell);
    if (!isPlainlyPointed(text)) {
      if (EITHER_WAY.matcher(text).matches()) {
        unclearMarks.add(markOf(text));
        return;
      }
      String bare = ungrouped(text);
      sawGroupingComma |= text.contains(",") && !bare.contains(",");
      sawGroupingPoint |= text.contains(".") && !bare.contains(".");
      text = bare;
    }
    sawDecimalComma |= text.contains(",");
    sawDecimalPoint |= text.contains(".");
    mostDecimals = Math.max(mostDecimals, decimals(text));
  }

  /**
   * Half of the last digit that the file gives. It is judged by the longest number, since a
   * spreadsheet drops the others' trailing zeros.
   */
  double rounding() {
    boolean three = unclearMarks.stream().anyMatch(this::isDecimal);
    return 0.5 * Math.pow(10, -Math.max(mostDecimals, three ? 3 : 0));
  }

  /** How many decimal places a number without separators has. */
  static int decimals(String number) {
    Matcher plain = PLAIN.matcher(number);
    if (!plain.matches()) {
      return 0;
    }
    BigDecimal value = new BigDecimal(number.replace(',', '.'));
    // Beside an exponent, the zeros of 1.00E-06 are only a spreadsheet's format.
    return (plain.group(2) == null ? value : value.stripTrailingZeros()).scale();
  }

  private static char markOf(String eitherWay) {
    return eitherWay.charAt(eitherWay.length() - 4);
  }

  private boolean isDecimal(char mark) {
    return mark == ','
        ? sawDecimalComma && !sawDecimalPoint && !sawGroupingComma
        : !sawDecimalComma && !sawGroupingPoint && (sawDecimalPoint || pointByDefault);
  }

  private boolean isGrouping(char mark) {
    return mark == ','
        ? sawGroupingComma && !sawDecimalComma
        : sawGroupingPoint && !sawDecimalPoint;
  }

  /** A parameter without the points of 2.000, if a spreadsheet put those into the scores too. */
  String withoutGroupingPoints(String value) {
    return isGrouping('.') && value.contains(".") && !ungrouped(value).contains(".")
        ? ungrouped(value)
        : value;
  }

  /** Reads what must be a whole number, where three digits after a mark are thousands. */
  double readCount(String cell) {
    boolean zeros = cell.endsWith("000") && EITHER_WAY.matcher(cell).matches();
    return read(zeros && isDecimal(markOf(cell)) ? cell : ungrouped(cell));
  }

  /** An empty cell is NaN. Throws {@link NumberFormatException} with the cause in plain words. */
  public double read(String cell) {
    if (isPlainlyPointed(cell)) {
      return Double.parseDouble(cell);
    }
    for (char mark : MARKS) {
      // A fast path, since a file may hold millions of numbers.
      if (isDecimal(mark) && hasOnlyDigitsAround(mark, cell)) {
        return Double.parseDouble(cell.replace(mark, '.'));
      }
    }
    String text = latin(cell);
    if (text.isEmpty() || text.matches("(?i)NaN|NA|#?N/A")) {
      return Double.NaN;
    }
    if (text.endsWith("Infinity")) {
      return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    if (EITHER_WAY.matcher(text).matches() && !isGrouping(markOf(text))) {
      if (!isDecimal(markOf(text))) {
        throw new NumberFormatException(
            "'%s' is ambiguous: it could be %s or %s"
                .formatted(cell, text.replace(',', '.'), text.replaceAll("[.,]", "")));
      }
    } else {
      text = ungrouped(text);
    }
    if (!PLAIN.matcher(text).matches()) {
      throw new NumberFormatException("'" + cell + "' is not a number");
    }
    return Double.parseDouble(text.replace(',', '.'));
  }

  /**
   * A fast path for what JMH usually writes: digits, with at most a point that cannot be a
   * separator.
   */
  private static boolean isPlainlyPointed(String cell) {
    int point = cell.indexOf('.');
    return hasOnlyDigitsAround('.', cell) && (point < 0 || cell.length() - point != 4);
  }

  /** Whether it starts with a digit, and has nothing else but for one of this mark. */
  private static boolean hasOnlyDigitsAround(char mark, String cell) {
    int at = cell.indexOf(mark);
    for (int i = 0; i < cell.length(); i++) {
      if (i != at && (cell.charAt(i) < '0' || cell.charAt(i) > '9')) {
        return false;
      }
    }
    return !cell.isEmpty() && at != 0;
  }

  private static String ungrouped(String text) {
    Matcher grouped = GROUPED.matcher(text);
    return grouped.matches() ? text.replace(grouped.group(1), "") : text;
  }

  /** JMH writes the digits and the decimal mark of its locale, Arabic ones included. */
  private static String latin(String cell) {
    char[] text = cell.toCharArray();
    for (int i = 0; i < text.length; i++) {
      if (text[i] == '\u066b') {
        text[i] = '.';
      } else if (Character.isDigit(text[i])) {
        text[i] = Character.forDigit(Character.digit(text[i], 10), 10);
      }
    }
    return new String(text);
  }
}
