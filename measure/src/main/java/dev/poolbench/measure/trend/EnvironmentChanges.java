package dev.poolbench.measure.trend;

import dev.poolbench.measure.model.Environment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where the machine, the JVM or the engine changed, as far as the runs recorded them.
 *
 * @param changes in words, by the first run after each
 * @param warnings on facts that change too often to explain anything
 */
record EnvironmentChanges(Map<Integer, String> changes, List<String> warnings) {
  private static final List<String> FACTS =
      List.of("cpu", "cores", "os", Environment.JVM, Environment.ENGINE);

  static EnvironmentChanges of(History history) {
    Map<Integer, String> changes = new TreeMap<>();
    List<String> warnings = new ArrayList<>();
    for (String fact : FACTS) {
      Map<Integer, String> own = changesIn(fact, history);
      if (own.size() > Math.max(3, history.runs().size() / 10)) {
        warnings.add(
            "Warning: the %s changes %d times in %d runs, which counts as noise."
                .formatted(fact, own.size(), history.runs().size()));
      } else {
        own.forEach(
            (run, text) -> changes.merge(run, text, (one, other) -> one + ", and " + other));
      }
    }
    return new EnvironmentChanges(changes, warnings);
  }

  private static Map<Integer, String> changesIn(String fact, History history) {
    Map<Integer, String> changes = new TreeMap<>();
    String known = null;
    for (int run = 0; run < history.runs().size(); run++) {
      String now = history.runs().get(run).environment().facts().getOrDefault(fact, known);
      if (known != null && !known.equals(now)) {
        changes.put(run, "the %s changed from %s to %s".formatted(fact, known, now));
      }
      known = now;
    }
    return changes;
  }
}
