package dev.poolbench.measure.io;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the numbers of one file, whose decimal mark only the numbers themselves can tell. */
public final class Numbers {
  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d+)?");
  private static final Pattern EITHER_WAY = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

  /** Groups of three, with the separator in group 1, then perhaps decimals after another mark. */
  private static final Pattern GROUPED =
      Pattern.compile(
          "[-+]?[1-9]\\d{0,2}([.,' \u00a0\u202f])\\d{3}(\\1\\d{3}){0,6}((?!\\1)[.,]\\d+)?");

  private boolean sawDecimalComma;
  private boolean sawDecimalPoint;

  private final boolean pointByDefault;

  /**
   * Where commas separate the cells, a point is a decimal mark unless the numbers show otherwise.
   */
  public Numbers(boolean pointByDefault) {
    this.pointByDefault = pointByDefault;
  }

  /** Learns from a number that can be read in only one way. Show it all before reading any. */
  void observe(String cell) {
    if (isPlainlyPointed(cell)) {
      sawDecimalPoint |= cell.indexOf('.') >= 0;
      return;
    }
    String text = latin(cell);
    if (!EITHER_WAY.matcher(text).matches()) {
      String bare = ungrouped(text);
      sawDecimalComma |= bare.indexOf(',') >= 0;
      sawDecimalPoint |= bare.indexOf('.') >= 0;
    }
  }

  /** An empty cell is NaN. Throws {@link NumberFormatException} with the cause in plain words. */
  public double read(String cell) {
    if (isPlainlyPointed(cell)) {
      return Double.parseDouble(cell);
    }
    String text = latin(cell);
    if (text.isEmpty() || text.equalsIgnoreCase("NaN")) {
      return Double.NaN;
    }
    if (text.endsWith("Infinity")) {
      return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    if (EITHER_WAY.matcher(text).matches()) {
      boolean isDecimal =
          text.contains(",")
              ? sawDecimalComma && !sawDecimalPoint
              : !sawDecimalComma && (sawDecimalPoint || pointByDefault);
      if (!isDecimal) {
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
   * Spares the patterns for what JMH usually writes: digits, with at most a point that cannot be a
   * separator.
   */
  private static boolean isPlainlyPointed(String cell) {
    int point = cell.indexOf('.');
    for (int i = 0; i < cell.length(); i++) {
      if (i != point && (cell.charAt(i) < '0' || cell.charAt(i) > '9')) {
        return false;
      }
    }
    return point < 0 ? !cell.isEmpty() : point > 0 && cell.length() - point != 4;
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
