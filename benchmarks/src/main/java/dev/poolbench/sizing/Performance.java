package dev.poolbench.sizing;

/**
 * How a pool fares under one load, by estimate or by measurement. Latency runs from intended
 * arrival to end, for tasks that ran.
 *
 * @param goodput tasks completed a second
 * @param rejected as a share of the arrivals
 */
public record Performance(long p50Nanos, long p99Nanos, double goodput, double rejected) {}
