/** Gives Flight Recorder an event for each task. Not exported, and not API. */
@NullMarked
package dev.poolbench.pool.jfr;

import org.jspecify.annotations.NullMarked;
