package dev.poolbench.measure.io;

import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;

/** Puts {@code night-9} before {@code night-10}, in any letter case. */
final class NaturalOrder {
  static final Comparator<String> OF_NAMES =
      Comparator.comparing(NaturalOrder::sortable).thenComparing(Comparator.naturalOrder());

  private static final Pattern NUMBER = Pattern.compile("0*(\\d+)");

  private NaturalOrder() {}

  /** A number's length goes before it, so that the longer is the greater. */
  private static String sortable(String name) {
    return NUMBER
        .matcher(name.toLowerCase(Locale.ROOT))
        .replaceAll(number -> (1000 + number.group(1).length()) + number.group(1));
  }
}
