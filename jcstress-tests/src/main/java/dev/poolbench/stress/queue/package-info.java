/** Two-thread races on a queue: TaskQueue, unless QueueUnderTest names another. */
@NullMarked
package dev.poolbench.stress.queue;

import org.jspecify.annotations.NullMarked;
