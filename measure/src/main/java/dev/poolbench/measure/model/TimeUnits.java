package dev.poolbench.measure.model;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The spellings of time units, in results, in traces and on the command line. */
public final class TimeUnits {
  private static final Map<String, Double> NANOS = new HashMap<>();

  static {
    add(1, "ns nsec nsecs nanos nanosecond nanoseconds");
    add(1e3, "us µs μs usec usecs µsec micros microsecond microseconds");
    add(1e6, "ms msec msecs millis millisecond milliseconds");
    add(1e9, "s sec secs second seconds");
    add(60e9, "min mins minute minutes");
    add(3600e9, "h hr hrs hour hours");
    add(86_400e9, "day");
  }

  private TimeUnits() {}

  private static void add(double nanos, String spellings) {
    for (String spelling : spellings.split(" ", -1)) {
      NANOS.put(spelling, nanos);
    }
  }

  /** Null if the word is no unit of time. */
  public static @Nullable Double nanosIn(String word) {
    return NANOS.get(word.toLowerCase(Locale.ROOT));
  }
}
