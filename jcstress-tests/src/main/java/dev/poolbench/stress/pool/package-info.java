/**
 * Two-thread races on an executor. Each is written once, and runs on whichever one PoolUnderTest
 * names.
 */
@NullMarked
package dev.poolbench.stress.pool;

import org.jspecify.annotations.NullMarked;
