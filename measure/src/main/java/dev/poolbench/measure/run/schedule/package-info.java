/**
 * Decides which JVM runs which row next, and when to stop. It starts no JVM and writes no file
 * itself.
 */
@NullMarked
package dev.poolbench.measure.run.schedule;

import org.jspecify.annotations.NullMarked;
