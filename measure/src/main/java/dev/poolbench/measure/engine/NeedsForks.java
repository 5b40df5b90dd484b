package dev.poolbench.measure.engine;

/** Slices would not be sound here. The message gives the user the reason. */
final class NeedsForks extends Exception {
  private static final long serialVersionUID = 1;

  NeedsForks(String reason) {
    super(reason);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
