/** Admission, workers and termination, which all the pools share. Not exported, and not API. */
@NullMarked
package dev.poolbench.pool.engine;

import org.jspecify.annotations.NullMarked;
