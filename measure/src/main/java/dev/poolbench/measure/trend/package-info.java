/**
 * Reads a history of stored runs, finds its steps and creep, and shows them. It measures nothing.
 */
@NullMarked
package dev.poolbench.measure.trend;

import org.jspecify.annotations.NullMarked;
