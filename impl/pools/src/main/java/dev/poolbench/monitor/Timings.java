package dev.poolbench.monitor;

/**
 * How long tasks waited for a worker and how long they ran: since the pool started, and in its
 * recent window.
 */
public record Timings(
    Durations queueWait, Durations runTime, Durations recentQueueWait, Durations recentRunTime) {}
