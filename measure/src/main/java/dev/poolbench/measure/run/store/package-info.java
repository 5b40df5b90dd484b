/** Keeps a run's results and environment in its folder. It measures nothing. */
@NullMarked
package dev.poolbench.measure.run.store;

import org.jspecify.annotations.NullMarked;
