/** Two-thread races on a queue: TaskQueue, unless QueueSubject names another. */
@NullMarked
package dev.poolbench.stress.queue;

import org.jspecify.annotations.NullMarked;
