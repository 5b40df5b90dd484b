package dev.poolbench.measure.trend;

import dev.poolbench.measure.model.Environment;
import java.util.List;
import java.util.Optional;

/** Stored runs, oldest first, and the scores of their primary rows. */
public record History(String name, List<StoredRun> runs, List<Series> rows, List<String> warnings) {
  /** One run. Its environment holds what is known of it, which may be nothing. */
  public record StoredRun(String name, Environment environment) {
    public String commit() {
      return environment.facts().getOrDefault(Environment.COMMIT, "");
    }

    /** The first line of the commit's message. */
    public String subject() {
      return environment
          .facts()
          .getOrDefault(Environment.MESSAGE, "")
          .strip()
          .lines()
          .findFirst()
          .orElse("");
    }

    /** Only a web address, since it comes from a file and becomes a link. */
    public Optional<String> link() {
      return Optional.ofNullable(environment.facts().get(Environment.URL))
          .filter(url -> url.matches("https?://[\\w.~:/?#@!$&*+,;=%-]+"));
    }
  }
}
