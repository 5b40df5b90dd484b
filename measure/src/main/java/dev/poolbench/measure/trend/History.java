package dev.poolbench.measure.trend;

import dev.poolbench.measure.model.Environment;
import java.util.List;

/** Stored runs, oldest first, and the scores of their primary rows. */
public record History(String name, List<StoredRun> runs, List<Series> rows, List<String> warnings) {
  /** One run. Its environment holds what is known of it, which may be nothing. */
  public record StoredRun(String name, Environment environment) {
    public String commit() {
      return environment.facts().getOrDefault(Environment.COMMIT, "");
    }
  }
}
