/**
 * Starts, watches and ends the JVMs that run benchmarks. It returns their results and keeps none.
 */
@NullMarked
package dev.poolbench.measure.run.launch;

import org.jspecify.annotations.NullMarked;
