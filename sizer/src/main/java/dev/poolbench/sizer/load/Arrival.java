package dev.poolbench.sizer.load;

/**
 * A task and when it is due.
 *
 * @param nanos from the start of its schedule
 * @param group tasks of one group go to the same pool, and are counted together
 * @param <T> what is known of the task
 */
public record Arrival<T extends Runnable>(long nanos, int group, T task) {}
