/** Reads what a service recorded of its tasks: when each arrived, and how long it took. */
@NullMarked
package dev.poolbench.sizer.trace;

import org.jspecify.annotations.NullMarked;
