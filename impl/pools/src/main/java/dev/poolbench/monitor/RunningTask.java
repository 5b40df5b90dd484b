package dev.poolbench.monitor;

import java.time.Duration;

/**
 * What a busy worker is doing.
 *
 * @param task what the caller gave to {@code execute} or {@code submit}. In a pool from a JDK
 *     constructor, {@code submit} makes the JDK's own future, which shows in the task's place.
 * @param age how long it has run, at least. That is exact with timing on. Without, a task may count
 *     only from the first time that a snapshot, an alert or {@code running()} saw it.
 */
public record RunningTask(Thread thread, Object task, Duration age) {}
