/**
 * The ways to keep a run state and a worker count, one for each pool. Not exported, and not API.
 */
@NullMarked
package dev.poolbench.pool.control;

import org.jspecify.annotations.NullMarked;
