package dev.poolbench.measure.model;

import java.util.LinkedHashMap;
import java.util.Map;

/** Where and how a run was made. */
public record Environment(Map<String, String> facts) {
  /** The fact that names a run. Rows that share it were measured in the same interleaved rounds. */
  public static final String RUN = "run";

  public static final String STARTED = "started";
  public static final String COMMIT = "commit";

  /** The commit's message, and a link to it. */
  public static final String MESSAGE = "message";

  public static final String URL = "url";
  public static final String JVM = "jvm";
  public static final String ENGINE = "engine";
  public static final String ROUNDS = "rounds";

  /** Only a run that looked at its results to decide when to stop has this fact. */
  public static final String BUDGET = "budget";

  public boolean isSequential() {
    return facts.containsKey(BUDGET);
  }

  public String run() {
    return facts.getOrDefault(RUN, "");
  }

  public Environment with(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(facts);
    more.put(name, value);
    return new Environment(more);
  }
}
