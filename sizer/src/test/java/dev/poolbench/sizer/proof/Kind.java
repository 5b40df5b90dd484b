package dev.poolbench.sizer.proof;

/** The tasks whose class has this simple name, or all tasks if the name is empty. */
record Kind(String name) {
  static final Kind ALL = new Kind("");

  boolean includes(Runnable task) {
    return name.isEmpty() || name.equals(task.getClass().getSimpleName());
  }

  /** Puts the name before a value, as {@code --p99} takes it. */
  String label(String value) {
    return name.isEmpty() ? value : name + "=" + value;
  }
}
