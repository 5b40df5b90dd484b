/**
 * Finds the workers, queue capacity and policy for a workload: by estimate first, then by
 * measurement.
 */
@NullMarked
package dev.poolbench.sizer.search;

import org.jspecify.annotations.NullMarked;
