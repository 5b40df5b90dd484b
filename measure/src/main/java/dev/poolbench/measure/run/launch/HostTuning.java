package dev.poolbench.measure.run.launch;

import java.util.List;

/**
 * Makes the JVM that only hosts a fork start sooner, and compile less beside the measurement. JMH
 * passes its host's flags on to a fork that states none, which must not happen to these.
 */
enum HostTuning {
  /** Some forks inherit and some do not, or the jar has a main class that may do anything. */
  NONE,
  FORKS_STATE_THEIR_FLAGS,
  FORKS_INHERIT;

  /** Given to the host that lists the rows, to show which of them inherit. */
  static final String PROBE = "-Dpoolbench.inherited";

  /** From the log of a listing through JMH's own main class. */
  static HostTuning from(String log) {
    List<Boolean> inherits =
        log.lines()
            .filter(line -> line.startsWith("# VM options:"))
            .map(line -> line.contains(PROBE))
            .distinct()
            .toList();
    if (inherits.size() != 1) {
      return NONE;
    }
    return inherits.get(0) ? FORKS_INHERIT : FORKS_STATE_THEIR_FLAGS;
  }

  List<String> hostFlags() {
    return this == NONE ? List.of() : List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");
  }

  /** States what the forks would have inherited from an untuned host. */
  JmhFlags shieldingForks(JmhFlags flags) {
    return this == FORKS_INHERIT ? flags.with("jvmArgs", "-D" + JmhLock.IGNORE + "=true") : flags;
  }
}
