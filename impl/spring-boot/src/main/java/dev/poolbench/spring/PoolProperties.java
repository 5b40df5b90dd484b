package dev.poolbench.spring;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.poolbench.pool.Growth;
import dev.poolbench.pool.Variant;
import dev.poolbench.reject.RejectionPolicy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * One pool's properties.
 *
 * @param size Workers, as both the core and the maximum size. By default, one for each CPU.
 * @param coreSize Workers that are kept when idle, in place of size.
 * @param maxSize The most workers. By default, the core size.
 * @param autoSize Whether the pool finds its own size, from core-size, by default 1, up to
 *     max-size.
 * @param keepAlive How long a worker above the core size stays idle before it retires.
 * @param coreThreadsTimeOut Whether core workers retire too.
 * @param growth When the pool grows beyond its core size.
 * @param queue The queue: strictly FIFO, or FIFO for each submitter.
 * @param queueCapacity The most tasks that may wait; 0 lets none wait.
 * @param maxWait How long a task may wait before it is dropped. By default, for ever.
 * @param priority A Comparable class of tasks, which then wait in their natural order.
 * @param removeOnCancel Whether a cancelled future gives up its place in the queue.
 * @param policy What happens to a task when the pool is full.
 * @param blockTimeout How long a submitter waits under the block policy.
 * @param variant The pool's implementation.
 * @param threadName What the threads' names begin with. By default, the pool's name.
 * @param daemon Whether the threads are daemons. By default they are, so that a task which outlasts
 *     the shutdown cannot keep the JVM alive.
 * @param cleanThreads Whether workers inherit nothing from the submitter that starts them. By
 *     default they inherit nothing.
 * @param uncaughtExceptionHandler The name of an UncaughtExceptionHandler bean.
 * @param threadFactory The name of a ThreadFactory bean, in place of the four settings for threads.
 * @param decorator The name of a TaskDecorator bean.
 * @param propagateContext Whether the MDC and the current observation follow each task.
 * @param timing The recent window of queue waits and run times; 0 turns timing off.
 * @param stuckAfter The age at which a running task is logged with its stack. By default, never.
 * @param shutdownTimeout How long tasks get to end when the context closes, before they are
 *     interrupted. By default, spring.lifecycle.timeout-per-shutdown-phase.
 */
public record PoolProperties(
    @Nullable Integer size,
    @Nullable Integer coreSize,
    @Nullable Integer maxSize,
    boolean autoSize,
    @DurationUnit(SECONDS) @DefaultValue("1m") Duration keepAlive,
    boolean coreThreadsTimeOut,
    @DefaultValue("queue-first") Growth growth,
    @DefaultValue("task") Queue queue,
    @DefaultValue("1024") int queueCapacity,
    @DurationUnit(SECONDS) @Nullable Duration maxWait,
    @Nullable Class<?> priority,
    boolean removeOnCancel,
    @DefaultValue("abort") RejectionPolicy policy,
    @DurationUnit(SECONDS) @Nullable Duration blockTimeout,
    @DefaultValue("cas") Variant variant,
    @Nullable String threadName,
    @Nullable Boolean daemon,
    @Nullable Boolean cleanThreads,
    @Nullable String uncaughtExceptionHandler,
    @Nullable String threadFactory,
    @Nullable String decorator,
    @DefaultValue("true") boolean propagateContext,
    @DurationUnit(SECONDS) @DefaultValue("1m") Duration timing,
    @DurationUnit(SECONDS) @Nullable Duration stuckAfter,
    @DurationUnit(SECONDS) @Nullable Duration shutdownTimeout) {
  /** The library's queues. */
  public enum Queue {
    TASK,
    LANES
  }
}
