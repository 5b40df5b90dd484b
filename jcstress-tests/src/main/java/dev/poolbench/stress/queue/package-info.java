/** Two-thread races on TaskQueue. */
@NullMarked
package dev.poolbench.stress.queue;

import org.jspecify.annotations.NullMarked;
