package dev.poolbench.measure.model;

/**
 * What like rows show of the noise in a ratio.
 *
 * @param variance of the logarithm of two rivals' ratio in one round
 * @param freedom its degrees of freedom
 */
public record PooledVariance(double variance, int freedom) {
  public static final PooledVariance NONE = new PooledVariance(0, 0);
}
