package dev.poolbench.suite;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Part of a suite: every combination of some parameter values. A parameter that is not named takes
 * the benchmark's own defaults.
 *
 * @param benchmark a regex, as on the command line
 */
record ParameterGrid(String benchmark, Map<String, List<String>> values) {
  /** Not a JMH parameter, but varied like one. */
  static final String THREADS = "threads";

  /** Takes settings as {@code -p} does, separated by spaces: {@code pool=cas,jdk workers=2}. */
  static ParameterGrid of(String benchmark, String settings) {
    return new ParameterGrid(
        benchmark,
        Pattern.compile(" ")
            .splitAsStream(settings)
            .map(setting -> setting.split("=", 2))
            .collect(toMap(pair -> pair[0], pair -> List.of(pair[1].split(",", -1)))));
  }
}
