package dev.poolbench.monitor;

/** A change that has been applied to a pool. */
public record Reconfiguration(Settings before, Settings after) {}
