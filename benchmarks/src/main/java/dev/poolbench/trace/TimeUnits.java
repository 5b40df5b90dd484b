package dev.poolbench.trace;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Units of time, as headers and cells spell them. */
final class TimeUnits {
  private static final Map<String, Double> NANOS = new HashMap<>();

  static {
    Map.of(
            "ns nsec nsecs nanos nanosecond nanoseconds", 1.0,
            "us µs μs usec usecs µsec micros microsecond microseconds", 1e3,
            "ms msec msecs millis millisecond milliseconds", 1e6,
            "s sec secs second seconds", 1e9,
            "min mins minute minutes", 60e9,
            "h hr hour hours", 3600e9)
        .forEach(
            (spellings, nanos) -> {
              for (String spelling : spellings.split(" ", -1)) {
                NANOS.put(spelling, nanos);
              }
            });
  }

  private TimeUnits() {}

  /** Null if the word is no unit. */
  static @Nullable Double nanosIn(String word) {
    return NANOS.get(word.toLowerCase(Locale.ROOT));
  }
}
