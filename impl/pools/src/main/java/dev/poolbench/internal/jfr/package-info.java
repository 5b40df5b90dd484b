/** Flight Recorder's events for a task of any executor. Not exported, and not API. */
@NullMarked
package dev.poolbench.internal.jfr;

import org.jspecify.annotations.NullMarked;
