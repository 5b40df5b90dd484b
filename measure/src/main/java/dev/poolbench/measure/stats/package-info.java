/** Ratios, verdicts and rankings, with one fork as one observation. */
@NullMarked
package dev.poolbench.measure.stats;

import org.jspecify.annotations.NullMarked;
