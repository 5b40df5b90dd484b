package dev.poolbench.testkit.contract;

/** What the JDK's pool does with a rule. Its known differences are the rules that it breaks. */
public enum InJdk {
  KEPT,
  BROKEN,
  BROKEN_BY_CHANCE
}
