package dev.poolbench.internal;

/**
 * A view of a queue whose bound may be below its size, which {@code remainingCapacity} cannot show.
 */
public interface Bounded {
  int getCapacity();
}
