/** What the builder's options put around a task. Not exported, and not API. */
@NullMarked
package dev.poolbench.pool.task;

import org.jspecify.annotations.NullMarked;
