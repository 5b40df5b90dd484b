/** The queues that only the builder's options need. Not exported, and not API. */
@NullMarked
package dev.poolbench.pool.queue;

import org.jspecify.annotations.NullMarked;
