/**
 * What the builder's options put around a task, and the queues that they need. Not exported, and
 * not API.
 */
@NullMarked
package dev.poolbench.pool.task;

import org.jspecify.annotations.NullMarked;
