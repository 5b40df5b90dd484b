package dev.poolbench.sizing;

/**
 * What no number of workers gets past.
 *
 * @param tasksPerSecond infinite unless real tasks have shown a limit
 */
public record Ceiling(int cores, double tasksPerSecond) {
  public static Ceiling ofCores(int cores) {
    return new Ceiling(cores, Double.POSITIVE_INFINITY);
  }
}
