/** Fast, resizable blocking queues for any thread pool. */
@NullMarked
package dev.poolbench.queue;

import org.jspecify.annotations.NullMarked;
