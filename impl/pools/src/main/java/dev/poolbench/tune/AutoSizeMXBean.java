package dev.poolbench.tune;

import java.util.Map;

/** An {@link AutoSize} as JMX shows it. */
public interface AutoSizeMXBean {
  boolean isRunning();

  /** Returns the latest decisions in words, newest first. */
  String[] getDecisions();

  /** Returns how many decisions there have been for each reason. */
  Map<String, Long> getCounts();
}
